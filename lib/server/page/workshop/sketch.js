// @ts-check
// A panel describes what it should show, and `draw` changes only what differs. So news from the
// server never takes away the focus or the caret, and users' text is only ever text.

/** @typedef {string | number | boolean | undefined | ((event: Event) => unknown)} Prop */
/** @typedef {{ tag: string, props: Record<string, Prop>, children: Child[] }} Sketch */
/** @typedef {Sketch | string | false | undefined | ChildList} Child */
/** @typedef {{ readonly [index: number]: Child, readonly length: number }} ChildList */

const SVG_TAGS = ["svg", "use", "path"];
/** What a control holds now is a property, and no attribute. */
const LIVE = ["value", "checked"];

/** @type {WeakMap<Node, { key: string, props: Record<string, Prop> }>} */
const drawn = new WeakMap();

/**
 * An element. `props` are attributes, handlers such as `onclick`, and a `key` that tells it from
 * its siblings.
 * @param {string} tag It may end in classes: `p.quiet`.
 * @param {Record<string, Prop>} props
 * @param {Child[]} children
 * @returns {Sketch}
 */
export function h(tag, props, ...children) {
  const [name, ...classes] = tag.split(".");
  const all = [...classes, props.class].filter(Boolean).join(" ");
  return { tag: name, props: { ...props, class: all || undefined }, children };
}

/**
 * @param {Element} parent
 * @param {Child} content
 */
export function draw(parent, content) {
  const wanted = new Map(flattened(content, ""));
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key ?? "";
    if (wanted.has(key)) kept.set(key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = kept.get(key) ?? created(child);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof child !== "string") update(node, child);
    else if (node.data !== child) node.data = child;
    drawn.set(node, { key, props: typeof child === "string" ? {} : child.props });
  }
}

/**
 * What the control that an event is about holds.
 * @param {Event} event
 */
export function valueOf({ target }) {
  return target && "value" in target ? `${target.value}` : "";
}

/**
 * @param {Child} child
 * @param {string} path
 * @returns {[key: string, child: Sketch | string][]}
 */
function flattened(child, path) {
  if (!child) return [];
  if (typeof child === "string") return [[path, child]];
  if ("tag" in child) {
    const { key } = child.props;
    return [[
      `${key === undefined ? path : `${path.replace(/\d+$/, "")}:${key}`} ${child.tag}`,
      child,
    ]];
  }
  return Array.from(child).flatMap((inner, index) => flattened(inner, `${path}.${index}`));
}

/** @param {Sketch | string} child */
function created(child) {
  if (typeof child === "string") return document.createTextNode(child);
  return SVG_TAGS.includes(child.tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", child.tag)
    : document.createElement(child.tag);
}

/**
 * @param {Element} element
 * @param {Sketch} sketch
 */
function update(element, { props, children }) {
  const old = drawn.get(element)?.props ?? {};
  // A select needs its options before its value.
  draw(element, children);
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    if (name.startsWith("on") || LIVE.includes(name)) {
      const isSame = Reflect.get(element, name) === value;
      if (!isSame) Reflect.set(element, name, value ?? null);
    } else if (name !== "key" && value !== old[name]) {
      if (value === undefined || value === false) element.removeAttribute(name);
      else element.setAttribute(name, value === true ? "" : `${value}`);
    }
  }
}
