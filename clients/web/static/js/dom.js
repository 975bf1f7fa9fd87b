// Pages describe themselves with `h`, and `render` changes only what differs. So focus, scroll
// positions and a click in progress all survive another player's move.
// Strings only ever become text nodes or attribute values: nothing is parsed as HTML.

const SVG = "http://www.w3.org/2000/svg";

/** What each element was last drawn from. @type {WeakMap<Node, Tag>} */
const drawn = new WeakMap();

/**
 * Describes an element. `onclick` and the like are handlers, `key` keeps an element's identity
 * among its siblings, and `mount` is called with the element when it has been made.
 * @param {string} selector A tag name, then any classes: `button.primary`.
 * @param {Props} [props]
 * @param {...Content} children
 * @returns {Tag}
 */
export function h(selector, props = {}, ...children) {
  const [name, ...classes] = selector.split(".");
  const allClasses = [...classes, props.class].filter(Boolean).join(" ");
  return { name, props: { ...props, class: allClasses || null }, children: flatten(children) };
}

/**
 * The names whose condition holds, for `class`.
 * @param {Record<string, unknown>} conditions
 */
export function classes(conditions) {
  return Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");
}

/**
 * @param {Element} parent
 * @param {Content} content
 */
export function render(parent, content) {
  const wanted = flatten(content);
  const old = new Map([...parent.childNodes].map(identifier((node) => drawn.get(node))));
  const nodes = wanted.map(identifier(asTag)).map(([identity, child]) => {
    const node = old.get(identity) ?? create(parent, child);
    old.delete(identity);
    if (typeof child !== "string") update(/** @type {Element} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
    return node;
  });
  for (const node of old.values()) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {Content} content
 * @returns {(Tag | string)[]}
 */
function flatten(content) {
  if (Array.isArray(content)) return content.flatMap(flatten);
  if (content === null || content === undefined || content === false) return [];
  return [typeof content === "number" ? String(content) : content];
}

/** @param {Tag | string} child */
function asTag(child) {
  return typeof child === "string" ? undefined : child;
}

/**
 * Pairs siblings with identities: the nth of each tag name and key.
 * @template T
 * @param {(item: T) => Tag | undefined} tagOf
 * @returns {(item: T) => [string, T]}
 */
function identifier(tagOf) {
  const seen = new Map();
  return (item) => {
    const tag = tagOf(item);
    const kind = tag ? `${tag.name} ${tag.props.key ?? ""}` : "#text";
    seen.set(kind, (seen.get(kind) ?? 0) + 1);
    return [`${kind} ${seen.get(kind)}`, item];
  };
}

/**
 * @param {Element} parent
 * @param {Tag | string} child
 */
function create(parent, child) {
  if (typeof child === "string") return document.createTextNode(child);
  const namespace = child.name === "svg" ? SVG : parent.namespaceURI;
  const element = document.createElementNS(namespace, child.name);
  if (child.props.mount) queueMicrotask(() => child.props.mount(element));
  return element;
}

/**
 * @param {Element} element
 * @param {Tag} tag
 */
function update(element, tag) {
  const before = drawn.get(element);
  if (before === tag) return;
  drawn.set(element, tag);
  render(element, tag.children);
  // A slider's value must follow its limits, and a menu's its options.
  const { value, ...props } = { ...before?.props, ...tag.props };
  for (const name of [...Object.keys(props), "value"]) {
    if (tag.props[name] !== before?.props[name]) set(element, name, tag.props[name]);
  }
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {unknown} value
 */
function set(element, name, value) {
  if (name === "key" || name === "mount") return;
  if (name.startsWith("on") || name === "value" || name === "checked") {
    Reflect.set(element, name, value ?? "");
  } else if (value === null || value === undefined || (value === false && !name.includes("-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, String(value));
  }
}
