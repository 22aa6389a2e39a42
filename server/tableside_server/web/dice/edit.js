// What the tray's buttons do to typed notation. Its command, target and comment stay as they are.

const COMMAND = /^\s*(?:\/w(?:hisper)?\s+(?:gm|dm|referee)\b|\/[a-z]+?(?=\s|\d|d[\d%f]|$))?\s*/i;
const CHANCE = /^(\d+)([\s‐-―-]*in[\s‐-―-]*(\d+))/i;
const COMPARISON = /^(?:<=|>=|==?|[<>≤≥])/;
/** A comparison straight after one of these is that modifier's condition, not the roll's target. */
const TAKES_CONDITION =
  /(?:![!p]?|xo?|r[ro]?|c[sf]|count ?|(?:cs|[<>=])\S*\dd?f|ms|[<>=])$|(?:x|rr?)\d+$/i;
const NOTATION_AFTER_SPACE =
  /^(?:[-+*/^%×÷−–<>=≤≥![]|x ?[\d(@]|d ?[\d%]|[kd][hl](?![a-z])|(?:k|r[ro]?|xo|c[sf]|d?f|min?|max?)[\d<>=]|count ?[<>=])/i;
const AWAITS_OPERAND = /(?:^|[-+*/^×÷−–<>=≤≥]|[\s)\d]x(?= +[\d(@]))$/;
const UNIT = /^(?:(?:[csegp]p|[xh]p|ft)\b|['’]|[,:;] |&\{)/i;

/**
 * `/gmr 1d20+2 >= 15 shove` as its command, sum, test and comment, with their spaces.
 * @param {string} text
 */
function split(text) {
  const command = COMMAND.exec(text)?.[0] ?? "";
  const body = text.slice(command.length);
  let [depth, testAt, end] = [0, -1, 0];
  for (; end < body.length; end++) {
    const [before, rest] = [body.slice(0, end), body.slice(end)];
    if (depth === 0) {
      if (startsComment(before, rest)) break;
      if (testAt < 0 && COMPARISON.test(rest) && !takesCondition(before)) testAt = end;
    }
    if (/^[([{]/.test(rest)) depth++;
    else if (/^[)\]}]/.test(rest)) depth--;
  }
  const notation = body.slice(0, end).trimEnd();
  const sum = testAt < 0 ? notation : body.slice(0, testAt).trimEnd();
  return { command, sum, test: notation.slice(sum.length), comment: body.slice(notation.length) };
}

/** The x of `@dex` is no modifier. @param {string} text */
const takesCondition = (text) => TAKES_CONDITION.test(text.replace(/@[\w.]+/g, "@"));

/** @param {string} before @param {string} rest */
function startsComment(before, rest) {
  if (/^[#\\]/.test(rest) || (/[\d\s]$/.test(before) && UNIT.test(rest))) return true;
  if (!/\s$/.test(before) || /^\s/.test(rest) || /^\d+\s+$/.test(before)) return false;
  const multiplies = /[\d)]\s*x\s+$/i.test(before) && /^[\d(@]/.test(rest);
  return !(multiplies || AWAITS_OPERAND.test(before.trimEnd()) || NOTATION_AFTER_SPACE.test(rest));
}

/** Move the number at the end of a sum. @param {string} sum @param {number} step */
function moved(sum, step) {
  if (/^-?\d+$/.test(sum)) return String(Number(sum) + step);
  const [, start = sum, sign = "+", amount = "0"] =
    sum.match(/^(.*[^-+*/^×÷<>=\s])\s*([-+−–])\s*(\d+)$/) ?? [];
  const bonus = (sign === "+" ? 1 : -1) * Number(amount) + step;
  if (!start) return String(bonus);
  return bonus ? `${start} ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}` : start;
}

/**
 * A bonus or a penalty. A bonus helps: it raises the total, or the number to roll at or under.
 * @param {string} text @param {number} step
 */
export function withBonus(text, step) {
  const command = COMMAND.exec(text)?.[0] ?? "";
  const body = text.slice(command.length);
  const [, chance, , sides] = CHANCE.exec(body) ?? [];
  if (chance) {
    const within = Math.min(Math.max(Number(chance) + step, 0), Number(sides));
    return command + body.replace(CHANCE, `${within}$2`);
  }
  const { sum, test, comment } = split(text);
  const [, under, target = ""] = test.match(/^(\s*(?:<=?|≤)\s*)(.+)$/) ?? [];
  if (under) return command + sum + under + moved(target, step) + comment;
  // A space keeps the comparison from becoming a modifier's condition, as in `1d6!>=5`.
  const edited = moved(sum, step);
  const gap = test && !test.startsWith(" ") && takesCondition(edited) ? " " : "";
  return command + edited + gap + test + comment;
}

/** One more die: `1d6+2` and a d6 make `2d6+2`. @param {string} text @param {number} sides */
export function withDie(text, sides) {
  const command = COMMAND.exec(text)?.[0] ?? "";
  const asTest = command + text.slice(command.length).replace(CHANCE, "1d$3<=$1");
  const { sum, test, comment } = split(asTest);
  const plainDice = new RegExp(`(^|\\+\\s*)(\\d*)d${sides}(?=\\s*[-+−–]|$)`, "i");
  const nested = /[([{]/.test(sum);
  const more =
    !nested && plainDice.test(sum)
      ? sum.replace(plainDice, (_, sign, count) => `${sign}${Number(count || 1) + 1}d${sides}`)
      : [sum, `1d${sides}`].filter(Boolean).join(" + ");
  return (/\S$/.test(command) && !sum ? `${command} ` : command) + more + test + comment;
}

/**
 * The tray's roll as a chat line. The label goes as a comment, where nothing in it is a command or
 * dice, and gives way to a comment that was typed.
 * @param {string} text @param {string} label
 */
export function asChatRoll(text, label) {
  const dice = text.replace(/^\/(?:r|roll|pr|publicroll)(?=\s|\d|d[\d%f]|$)\s*/i, "");
  const hasComment = /[^\s#\\]/.test(split(dice).comment);
  return label && !hasComment ? `/r ${dice.replace(/[\s#\\]+$/, "")} # ${label}` : `/r ${dice}`;
}
