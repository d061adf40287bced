// Runs before the page does. It turns any catalogue into a made-up language, which is English with
// each vowel accented and doubled, and finds the words that don't fit or were not translated.
(() => {
  const lengthen = (text) => text.replace(/\{\w+\}|[aeiou]/g, (it) => (it[1] ? it : `${it}\u0308`.normalize().repeat(2)));
  const makeUp = (entries) => Object.fromEntries(Object.keys(entries).map((it) => [it, lengthen(it.split("|").pop())]));
  const realFetch = fetch;
  window.fetch = async (address, ...rest) => {
    const response = await realFetch(address, ...rest);
    if (!String(address).includes("/languages/")) return response;
    const { page, games } = await response.json();
    const madeUpGames = Object.entries(games).map(([name, entries]) => [name, makeUp(entries)]);
    return Response.json({ page: makeUp(page), games: Object.fromEntries(madeUpGames) });
  };

  const BOXES = "button, label, li, dd, .card, .how, dialog, #chat, body";
  const isCutOnPurpose = (element) => {
    const style = getComputedStyle(element);
    return style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none" || style.clipPath !== "none";
  };
  const ancestors = (element) => (element ? [element, ...ancestors(element.parentElement)] : []);

  function sticksOut(text) {
    const range = new Range();
    range.selectNodeContents(text);
    const [words, around] = [range.getBoundingClientRect(), ancestors(text.parentElement)];
    const isOutside = (box) => box.width > 0 && (words.left < box.left - 1 || words.right > box.right + 1);
    return words.width > 0 && !around.some(isCutOnPurpose)
      && around.some((it) => it.matches(BOXES) && isOutside(it.getBoundingClientRect()));
  }

  window.findMisfits = () => {
    document.getAnimations().filter((it) => it.effect.getTiming().iterations === 1).forEach((it) => it.finish());
    const names = window.parlor.status().members.map((it) => it.name);
    const isEnglish = (text) => /[aeiou]/.test(names.reduce((rest, name) => rest.replace(name, ""), text));
    return [...document.body.querySelectorAll("*")].filter((it) => it.checkVisibility()).flatMap((element) => {
      const texts = [...element.childNodes].filter((it) => it instanceof Text && it.data.trim());
      const labels = ["aria-label", "title", "placeholder"].map((it) => element.getAttribute(it) ?? "");
      const words = element.closest("[translate=no], .language") ? [] : [...texts.map((it) => it.data), ...labels];
      return [
        ...texts.filter(sticksOut).map((it) => `sticks out: ${it.data}`),
        ...words.filter(isEnglish).map((it) => `English: ${it}`),
      ];
    });
  };
})();
