const LOAN_DAYS = 14;

export function dueDay(lentOn) {
  return lentOn + LOAN_DAYS;
}
