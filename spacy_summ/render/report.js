
// Links work without this script. It centres their target, keeps the summary still and adds a way back.
const back = document.querySelector(".return");
let origin = null;

function show(target) {
  const pane = target.closest(".pane");
  const whole = target.matches("article");
  if (pane && getComputedStyle(pane).overflowY === "auto") {
    const top = target.getBoundingClientRect().top - pane.getBoundingClientRect().top;
    pane.scrollTop += top - (whole ? 16 : pane.clientHeight / 3);
    target.scrollIntoView({ block: "nearest" });
  } else {
    target.scrollIntoView({ block: whole || !pane ? "start" : "center" });
  }
  (target.querySelector(".sentence") || target).focus({ preventScroll: true });
}

function goBack() {
  if (origin) {
    origin.focus();
    back.hidden = true;
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  const target = document.getElementById(link.getAttribute("href").slice(1));
  const item = link.closest(".summary > ol > li");
  document.querySelectorAll(".current").forEach((element) => element.classList.remove("current"));
  target.classList.add("current");
  item?.classList.add("current");
  origin = item ? link : null;
  back.hidden = !item;
  show(target);
  // In a large report, text is laid out only once it comes near the view, which moves the target.
  if (target.closest(".large")) requestAnimationFrame(() => requestAnimationFrame(() => show(target)));
});
document.addEventListener("keydown", (event) => event.key === "Escape" && goBack());
back.addEventListener("click", goBack);
