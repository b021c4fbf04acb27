/** A short checksum, to tell a few texts apart. It proves nothing. */
export function sixDigitsOf(text: string): string {
  let hash = 0;
  for (const character of text) hash = (hash * 31 + (character.codePointAt(0) ?? 0)) % 999_983;
  return String(hash).padStart(6, "0");
}
