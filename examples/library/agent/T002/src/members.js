const MOST_LOANS = 3;

export function mayBorrow(member) {
  return member.loans.length < MOST_LOANS;
}
