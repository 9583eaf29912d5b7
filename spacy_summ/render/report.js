
// Links work without this script. It keeps the summary still, and remembers the link that Back returns to.
const back = document.querySelector(".return");
let followed = null;
document.documentElement.classList.add("scripted");

function setCurrent(...elements) {
  document.querySelectorAll(".current").forEach((element) => element.classList.remove("current"));
  elements.forEach((element) => element?.classList.add("current"));
}

function scrollToward(target) {
  const pane = target.closest(".pane");
  const whole = target.matches("article");
  if (pane && getComputedStyle(pane).overflowY === "auto") {
    const top = target.getBoundingClientRect().top - pane.getBoundingClientRect().top;
    pane.scrollTop += top - (whole ? 16 : pane.clientHeight / 3);
    pane.scrollIntoView({ block: "nearest" });
  } else {
    target.scrollIntoView({ block: whole || !pane ? "start" : "center" });
  }
}

function show(target, link = null) {
  const item = link?.closest(".summary > ol > li");
  followed = item ? link : null;
  back.hidden = !item;
  setCurrent(target, item);
  scrollToward(target);
  (target.matches("li") ? target.querySelector(".number") : target).focus({ preventScroll: true });
  // Text is laid out only once it comes near the view, which moves the target.
  const again = () => target.matches(".current") && scrollToward(target);
  if (target.closest(".large, .grouped")) requestAnimationFrame(() => requestAnimationFrame(again));
}

function returnTo(link) {
  setCurrent(link.closest(".summary > ol > li"));
  followed = null;
  back.hidden = true;
  link.focus();
}

function restore() {
  const link = document.links[history.state?.link];
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (link) returnTo(link);
  else if (target) show(target);
}

function follow(link) {
  const address = link.getAttribute("href");
  history.replaceState({ link: Array.prototype.indexOf.call(document.links, link) }, "");
  history.pushState(null, "", address);
  show(document.getElementById(address.slice(1)), link);
}

document.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  // A click that ends a selection only selects.
  const sentence = getSelection().isCollapsed && event.target.closest(".sentence");
  const link = sentence ? sentence.previousElementSibling : event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  follow(link);
});
document.addEventListener("keydown", (event) => event.key === "Escape" && followed && returnTo(followed));
back.addEventListener("click", () => returnTo(followed));
// The browser moves to the address after this event, so we go last.
addEventListener("popstate", () => setTimeout(restore));
if (location.hash) restore();
