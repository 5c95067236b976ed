export function findBooks(books, words) {
  return books.filter(({ title }) => title.toLowerCase().includes(words.toLowerCase()));
}
