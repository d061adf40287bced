// A Worker's timers keep their pace in a hidden tab, where the page's own run once a second.
// Each message is a delay in milliseconds. It replaces the one before and is answered once, so
// answers never pile up behind a busy page.

let timer = 0;

addEventListener("message", (/** @type {MessageEvent<number>} */ { data: delay }) => {
  clearTimeout(timer);
  timer = setTimeout(() => postMessage(null), delay);
});
