// What the expert makes of a move that was played.

/**
 * Moves are compared in words, as two that read the same are the same to a player.
 * @param {Pick<Table, "advice" | "played" | "loss">} table
 * @param {GameEvent} move
 * @param {{action: any, value: number}[]} ranked Best first.
 */
export function verdict(table, move, ranked) {
  const played = table.advice(table.played?.(move) ?? move.action);
  const [best] = ranked;
  const better = table.advice(best.action);
  if (played === better) return "The expert would do the same.";
  const own = ranked.find(({ action }) => table.advice(action) === played);
  const gap = own ? best.value - own.value : undefined;
  const loss = gap === undefined ? undefined : gap > 0 ? table.loss?.(gap) : "";
  if (loss === "") return `That is as good as the expert's choice, to ${better}.`;
  return `The expert would ${better}${loss ? `, for ${loss}` : ""}.`;
}
