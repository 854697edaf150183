// Finds each number and card that is clipped, covered or too small. This runs in the page.

export function illegible() {
  const [LEAST_TEXT_PX, LEAST_CARD_PX, LEAST_NAME_PX, SLACK_PX] = [11, 17, 62, 1];
  const OPAQUE =
    ".card, .plate, .avatar, .clock, .total, .verdict, .stack, .puck, .tray, .dock button";
  const BOXES = "button, .plate, .total, .verdict, .dock, .felt, td";
  const root = document.querySelector("dialog[open], .talk.open") ?? document.body;

  const lineage = (element) => (element ? [element, ...lineage(element.parentElement)] : []);
  const isShown = (element) =>
    element.getClientRects().length > 0 &&
    !element.closest(".spread, .art, .box, .print, option, details:not([open]) > :not(summary)") &&
    getComputedStyle(element).visibility === "visible" &&
    lineage(element).every((one) => getComputedStyle(one).clipPath === "none");
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK_PX &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK_PX;
  const fitsAcross = (a, b) => a.left > b.left - SLACK_PX && a.right < b.right + SLACK_PX;
  const fitsDown = (a, b) => a.top > b.top - SLACK_PX && a.bottom < b.bottom + SLACK_PX;
  const boxOf = (element) => element.getBoundingClientRect();
  const nameOf = (element) =>
    element.getAttribute("aria-label") ?? (element.textContent || element.getAttribute("class"));

  /** Without the air above and below the digits. */
  function inkOf(node, from, to) {
    const range = new Range();
    range.setStart(node, from);
    range.setEnd(node, to);
    const { left, right, top, bottom, height } = range.getBoundingClientRect();
    return { left, right, top: top + height * 0.2, bottom: bottom - height * 0.2 };
  }

  const numbers = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { currentNode: node } = walker;
    const element = node.parentElement;
    if (!isShown(element) || element.closest(".name")) continue;
    // What the dock says must be read whole.
    const pattern = element.closest(".status") ? /\S+/g : /[+−]?\d[\d,./:]*/g;
    for (const { 0: text, index } of node.data.matchAll(pattern)) {
      numbers.push({ element, name: `"${text}"`, box: inkOf(node, index, index + text.length) });
    }
  }
  const cards = [...root.querySelectorAll(".card:not(.back)")]
    .filter(isShown)
    .map((element) => ({ element, name: nameOf(element), box: boxOf(element), isCard: true }));
  const opaque = [...root.querySelectorAll(OPAQUE)]
    .filter(isShown)
    .map((element) => ({ element, name: nameOf(element), box: boxOf(element) }));

  function isClipped({ element, box }) {
    const scrolls = lineage(element).some(
      (one) => getComputedStyle(one).overflowY === "auto" || one.matches(".lobby, .board"),
    );
    const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    const frames = lineage(element).filter(
      (one) => one.matches(BOXES) || getComputedStyle(one).overflowX !== "visible",
    );
    // The bar's subtitle drops whole parts that it has no room for.
    if (element.closest(".bar .title p") && !overlap(box, boxOf(element.closest("p"))))
      return false;
    return [screen, ...frames.map(boxOf)].some(
      (frame) => !fitsAcross(box, frame) || !(scrolls || fitsDown(box, frame)),
    );
  }

  /** A later card of the same hand may lie on a card, but not on its rank and suit. */
  function isCoveredBy(thing, other) {
    if (other.element.contains(thing.element)) return false;
    if (!(thing.isCard && other.element.parentElement === thing.element.parentElement)) {
      return overlap(thing.box, other.box);
    }
    const corner = thing.box.left + thing.box.width * 0.38;
    return other.box.left > thing.box.left && other.box.left < corner;
  }

  const isTooSmall = ({ element, box, isCard }) =>
    isCard
      ? box.width < LEAST_CARD_PX
      : Number.parseFloat(getComputedStyle(element).fontSize) < LEAST_TEXT_PX;

  const faults = [...numbers, ...cards].flatMap((thing) => {
    const inView = (other) =>
      !other.element.closest(".bar") && !thing.element.closest(".bar, .news, .link");
    const cover = [...opaque, ...numbers].find(
      (other) => inView(other) && isCoveredBy(thing, other),
    );
    const found = [
      isClipped(thing) && "is clipped",
      isTooSmall(thing) && "is too small",
      cover && `meets ${cover.name}`,
    ];
    const whose = thing.element
      .closest("[aria-label]:not(.card, .clock)")
      ?.getAttribute("aria-label");
    return found.filter(Boolean).map((fault) => `${whose}: ${thing.name} ${fault}`);
  });
  const cutNames = [...root.querySelectorAll(".plate:not(.to-act) .name")].filter(
    (name) => name.scrollWidth > name.clientWidth && name.clientWidth < LEAST_NAME_PX,
  );
  return [...faults, ...cutNames.map((name) => `${name.textContent} is cut too short`)];
}
