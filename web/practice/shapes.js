// Boards of our own making that are no classic ones. `regions` numbers the box or the piece of each cell.

/** @type {Record<string, {givens: string, regions: string}>} */
export const SHAPES = {
  "4x4": { givens: "4....3..2.3..4.1", regions: "1122112233443344" },
  "6x6": { givens: "536..1...6....4.3.....12.6.32..42..5", regions: "111222111222333444333444555666555666" },
  jigsaw: {
    givens: "9...54.2.839.2.6.4.42.7...5756.8.........3.8......2...5..81....1..23.74..2.146..8",
    regions: "112222333112222333144452367144553367144555667148855667148956667888999977888999977",
  },
};
