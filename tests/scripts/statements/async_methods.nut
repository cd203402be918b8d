class Account {
  balance = 5
  async function read() { return this.balance }
  async function report() { println("balance", await this.read()) }
}
Account().report() // expect: balance 5
