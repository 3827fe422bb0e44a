// Shogi's characters in Latin letters, for a browser that has no font for them.

/** A font that has such characters gives each a full square. The box for a missing one is narrower or wider. */
function hasKanji() {
  const pen = document.createElement('canvas').getContext('2d');
  if (pen) pen.font = '100px sans-serif';
  return !pen || Math.abs(pen.measureText('歩龍と７').width - 400) < 1;
}

export const lacksKanji = !hasKanji();

/** @type {Record<string, string | undefined>} */
const letters = {
  歩: 'P',
  香: 'L',
  桂: 'N',
  銀: 'S',
  金: 'G',
  角: 'B',
  飛: 'R',
  玉: 'K',
  と: '+P',
  杏: '+L',
  成香: '+L',
  圭: '+N',
  成桂: '+N',
  全: '+S',
  成銀: '+S',
  馬: '+B',
  龍: '+R',
  一: 'a',
  二: 'b',
  三: 'c',
  四: 'd',
  五: 'e',
  六: 'f',
  七: 'g',
  八: 'h',
  九: 'i',
  成: '+',
  不成: '=',
  左: '(left)',
  右: '(right)',
  直: '(straight)',
  上: '(up)',
  引: '(back)',
  寄: '(across)',
};

const move =
  /(?:([１-９])([一二三四五六七八九])|同\s?)(成?[歩香桂銀金角飛玉と馬龍])((?:不成|[成左右直上引寄])*)(打?)/gu;

/** Rewrites a piece, a rank, or the moves in a text: ２二角成 becomes B2b+, and 同銀 Sx. @param {string} text */
export function inLetters(text) {
  if (text.length === 1) return letters[text] ?? text;
  return text.replace(move, (_, file, rank, piece, marks, drop) => {
    const square = file ? file.normalize('NFKC') + letters[rank] : 'x';
    const endings = marks.replace(/不成|./gu, (/** @type {string} */ mark) => letters[mark]);
    return `${letters[piece]}${drop && '*'}${square}${endings}`;
  });
}
