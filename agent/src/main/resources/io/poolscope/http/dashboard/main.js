// Chooses the page for the URL's fragment, and renders it whenever anything changes.

import { agentPage } from "./agent-page.js";
import { el, render } from "./dom.js";
import { feed, follow } from "./feed.js";
import { masthead, processName } from "./masthead.js";
import { overviewPage } from "./overview-page.js";
import { missingPoolPage, poolPage } from "./pool-page.js";
import { sitesPage } from "./sites-page.js";
import { tokenPage } from "./token-page.js";

const pageElement = document.querySelector("#page");
const scrollPositions = new Map();

function openPoolId() {
  const id = location.hash.match(/^#\/pools\/(\d+)$/)?.[1];
  return id ? Number(id) : null;
}

function currentPage() {
  const { snapshot, failure } = feed;
  if (failure?.status === 401) return { title: "Token", content: tokenPage() };
  if (!snapshot) return { title: "Connecting" };
  const id = openPoolId();
  if (id != null) {
    const pool = feed.pool?.id === id ? feed.pool : snapshot.pools.find((each) => each.id === id);
    const content = pool ? poolPage(pool, snapshot) : missingPoolPage(id);
    return { title: pool?.name ?? "No such pool", content };
  }
  const tab = location.hash;
  if (tab === "#/sites") return { title: "Sites", tab, content: sitesPage(snapshot) };
  if (tab === "#/agent") return { title: "Agent", tab, content: agentPage(snapshot) };
  return { title: "Overview", tab: "#/", content: overviewPage(snapshot) };
}

function drawPage() {
  const { title, tab, content } = currentPage();
  const process = feed.snapshot && processName(feed.snapshot.jvm);
  document.title = [title, process, "Poolscope"].filter(Boolean).join(" · ");
  render(document.querySelector("#masthead"), masthead(tab));
  render(pageElement, el("div.sections", { key: tab ?? openPoolId() }, content));
}

history.scrollRestoration = "manual";
addEventListener("hashchange", ({ oldURL, newURL }) => {
  scrollPositions.set(oldURL, scrollY);
  drawPage();
  scrollTo(0, openPoolId() == null ? (scrollPositions.get(newURL) ?? 0) : 0);
  pageElement.focus({ preventScroll: true });
  follow(openPoolId());
});
addEventListener("keydown", (event) => {
  const search = document.querySelector("#search");
  if (event.key !== "/" || !search || event.target === search) return;
  event.preventDefault();
  search.focus();
});
addEventListener("redraw", drawPage);
drawPage();
follow(openPoolId());
