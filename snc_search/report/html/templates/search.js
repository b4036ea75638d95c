// Finding a phrase under any of its wordings, whatever the case, accents, hyphens or plural, or by its initials.
const wordsOf = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const singular = (word) => (word.length > 3 ? word.replace(/ies$/, "y").replace(/(?<=ss|x|ch|sh)es$|(?<!s)s$/, "") : word);
const wordingsOf = (view, number) => [view.drawing.vertices[number].label, ...(view.variants?.[number] ?? [])];

// The numbers of the vertices that match: whole matches first, then those in the most documents.
function phrasesMatching(view, query) {
  const wanted = wordsOf(query).map(singular);
  const whole = wanted.join("");
  if (!whole) return [];

  function closeness(wording) {
    const words = wordsOf(wording);
    const own = words.map(singular).join("");
    if (own === whole) return 3;
    if (words.length > 1 && words.map((word) => word[0]).join("") === whole) return 2;
    return Number(wanted.every((part) => words.some((word) => word.includes(part) || singular(word).includes(part))) || own.startsWith(whole));
  }

  return view.drawing.vertices
    .map(({ documents }, number) => ({ number, documents, score: Math.max(...wordingsOf(view, number).map(closeness)) }))
    .filter(({ score }) => score)
    .sort((a, b) => b.score - a.score || b.documents - a.documents)
    .map(({ number }) => number);
}
