// Asks for the endpoint's token.

import { hasToken, useToken } from "./api.js";
import { el } from "./dom.js";
import { follow } from "./feed.js";

export function tokenPage() {
  const onsubmit = (event) => {
    event.preventDefault();
    useToken(event.target.elements.token.value.trim());
    follow();
  };
  return el(
    "form.panel.token",
    { onsubmit },
    el("h1", "This agent needs its token"),
    el("p.quiet", "Find it in the agent's token-file or token option. Only this tab keeps it."),
    el("label", { for: "token" }, "Token"),
    // It has no name, so no form submission could put it into a URL.
    el("input", {
      id: "token",
      type: "password",
      required: "",
      autofocus: "",
      autocomplete: "off",
      pattern: "[ -~]+",
      title: "A token has only ASCII letters, digits and punctuation.",
    }),
    el("p.refusal", { role: "alert" }, hasToken() && "The agent refused that token."),
    el("button.primary", "Open the dashboard"),
  );
}
