// Small methods that call each other.
class Account {
  constructor(balance) {
    this.amount = balance;
    this.entries = 0;
  }

  balance() {
    return this.amount;
  }

  covers(amount) {
    return this.balance() >= amount;
  }

  deposit(amount) {
    this.amount = this.amount + amount;
    this.entries = this.entries + 1;
    return this;
  }

  pay(other, amount) {
    if (!this.covers(amount)) return false;
    this.deposit(-amount);
    other.deposit(amount);
    return true;
  }
}

function trade(rounds) {
  const first = new Account(100);
  const second = new Account(50);
  let refused = 0;
  for (let i = 0; i < rounds; i = i + 1) {
    if (!first.pay(second, 7)) refused = refused + 1;
    if (!second.pay(first, 11)) refused = refused + 1;
    first.deposit(1).deposit(-1);
  }
  return refused + first.balance();
}

print(trade(250000));
