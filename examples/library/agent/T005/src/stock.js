export function countOnShelf(books) {
  return books.filter(({ lentTo }) => lentTo === undefined).length;
}
