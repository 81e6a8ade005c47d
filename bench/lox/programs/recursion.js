// Plain calls, with one, three and four arguments.
function fibonacci(n) {
  if (n < 2) return n;
  return fibonacci(n - 1) + fibonacci(n - 2);
}

function takeuchi(x, y, z) {
  if (y >= x) return z;
  return takeuchi(takeuchi(x - 1, y, z), takeuchi(y - 1, z, x), takeuchi(z - 1, x, y));
}

function hanoi(discs, from, to, spare) {
  if (discs === 0) return 0;
  return hanoi(discs - 1, from, spare, to) + 1 + hanoi(discs - 1, spare, to, from);
}

print(fibonacci(28));
print(takeuchi(22, 16, 8));
print(hanoi(19, "left", "right", "middle"));
