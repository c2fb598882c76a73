type Token = TokenDocument.Implementation;

export const targetedTokens = (): Token[] => [...game.user.targets].map(({ document }) => document);

const selectedTokens = (): Token[] =>
  (canvas.ready ? (canvas.tokens?.controlled ?? []) : []).map(({ document }) => document);

/** Whom damage or healing with no attacker is meant for. A GM selects tokens; a player can only target most. */
export function chosenTokens(): Token[] {
  const [first, second] = game.user.isGM ? [selectedTokens(), targetedTokens()] : [targetedTokens(), selectedTokens()];
  return first.length > 0 ? first : second;
}
