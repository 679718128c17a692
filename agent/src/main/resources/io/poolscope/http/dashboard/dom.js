// Views describe elements, and render() changes only what differs, so that focus, scroll and open
// sections survive each update. A string only ever becomes a text node or an attribute's value.

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const rendered = new WeakMap();

class Description {
  constructor(tag, properties, children) {
    this.tag = tag;
    this.properties = properties;
    this.children = children;
  }
}

/**
 * Describes an element such as "td.number". Properties are attributes, handlers such as onclick,
 * and a key that identifies it among its siblings. Children are text, descriptions, nodes that
 * something else draws, arrays of those, or null and false for nothing.
 */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  const className = [...classes, properties.class].filter(Boolean).join(" ");
  return new Description(tag, { ...properties, class: className || null }, children);
}

export function render(parent, children) {
  const before = rendered.get(parent) ?? new Map();
  const after = new Map();
  for (const [path, child] of flatten(children, "")) {
    const key = `${child.tag ?? child.nodeName}:${child.properties?.key ?? path}`;
    const unique = after.has(key) ? `${key}:${path}` : key;
    after.set(unique, { child, node: updateNode(parent, before.get(unique), child) });
  }
  for (const [key, { node }] of before) {
    if (after.get(key)?.node !== node && node.parentNode === parent) node.remove();
  }
  arrange(parent, after.values());
  rendered.set(parent, after);
}

/** Asks for the page to be rendered again, after a view has changed its own state. */
export function redraw() {
  dispatchEvent(new Event("redraw"));
}

function flatten(child, path) {
  if (Array.isArray(child)) return child.flatMap((each, i) => flatten(each, `${path}/${i}`));
  return child == null || child === false ? [] : [[path, child]];
}

function updateNode(parent, previous, child) {
  if (child instanceof Node) return child;
  if (!(child instanceof Description)) {
    const text = previous?.node ?? new Text();
    if (previous?.child !== child) text.data = child;
    return text;
  }
  const namespace = child.tag === "svg" ? SVG_NAMESPACE : parent.namespaceURI;
  const node = previous?.node ?? document.createElementNS(namespace, child.tag);
  const old = previous?.child.properties ?? {};
  for (const name of Object.keys({ ...old, ...child.properties })) {
    const value = child.properties[name];
    if (name === "key" || value === old[name]) continue;
    if (name.startsWith("on") || name === "value") node[name] = value;
    else if (value == null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  render(node, child.children);
  return node;
}

/** Moving a node takes its focus away, so the others move around the focused one. */
function arrange(parent, entries) {
  let next = parent.firstChild;
  for (const { node } of entries) {
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}
