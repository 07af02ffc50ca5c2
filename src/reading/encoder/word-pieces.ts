// BERT's uncased WordPiece (Devlin and others, 2019).

const INVISIBLE = /(?![\t\n\r])[\p{Cc}\p{Cf}\p{Co}\ufffd]|\p{Mn}/gu;
// Each punctuation mark, ASCII symbol and Chinese character stands alone.
const ALONE = String.raw`\p{P}$+<=>^\x60|~\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\u{20000}-\u{2a6df}\u{2a700}-\u{2ceaf}`;
const PARTS = new RegExp(String.raw`[${ALONE}]|[^\s${ALONE}]+`, "gu");
const LONGEST_PART = 100;

/** Makes `piecesOf` from the text of a vocab.txt, where a piece's id is its line, counted from 0. */
export function wordPieces(vocabulary: string): (word: string) => readonly number[] {
  const ids = new Map<string, number>();
  for (const [id, piece] of vocabulary.split("\n").entries()) ids.set(piece, id);
  const unknown = ids.get("[UNK]");
  if (unknown === undefined) throw new Error("The vocabulary has no [UNK].");

  /** Takes the longest piece that fits, again and again. Those after the first are listed with "##". */
  const split = (part: string): number[] => {
    if (part.length > LONGEST_PART) return [unknown];
    const pieces: number[] = [];
    for (let start = 0, end = part.length; start < part.length; ) {
      if (end === start) return [unknown];
      const id = ids.get((start > 0 ? "##" : "") + part.slice(start, end));
      if (id === undefined) {
        end--;
      } else {
        pieces.push(id);
        [start, end] = [end, part.length];
      }
    }
    return pieces;
  };

  return (word) => {
    const parts = word.toLowerCase().normalize("NFD").replace(INVISIBLE, "").match(PARTS);
    return parts ? parts.flatMap(split) : [unknown];
  };
}
