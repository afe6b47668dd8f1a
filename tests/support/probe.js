/** The tests' eyes in the page. `Tab` in browsing.py runs this once after each load. */

(() => {
  const CONTROLS = "button, a[href], input, select, textarea, summary, [role=button]";
  const FIELDS = "textarea, input:not([type=radio], [type=checkbox], [type=file])";
  /** The page's clock for taps moves by so many milliseconds, however busy the machine is. */
  const BETWEEN_TAPS = 1000;
  const WITHIN_DOUBLE_TAP = 250;
  const THUMB = 43.9;

  const errors = [];
  let clock = 0;
  let isClockReal = false;
  /** The tap that is under way: its control, where that lay, and what has been heard of it. */
  let tap;
  let savedFile;
  let library;

  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const sheet = () => document.querySelector("dialog[open]");
  const nameOf = (element) => element && (element.dataset.do ?? `a ${element.localName}`);
  const textOf = (element) => element.textContent.replace(/\s+/g, " ").trim();
  const isControl = (element) => element.matches(CONTROLS) || element.onclick;
  const isBusy = () => all(".loading, [aria-busy], [data-do=start]:disabled").length > 0;

  function controlAround(element) {
    return !element || isControl(element) ? element : controlAround(element.parentElement);
  }

  /** All that can be tapped: in the sheet if one is open, and else on the screen. */
  function controls() {
    const found = all("*", sheet() ?? document.body).filter(isControl);
    return found.filter((control) => control.checkVisibility());
  }

  /** An enabled control, by its place among them all or by its hook, which may end in a star. */
  function find(wanted) {
    const hook = new RegExp(`^${String(wanted).replace("*", ".*")}$`);
    // A wide screen shows every player's boxes, and a hook means those of the chosen card.
    const hasHook = (control) => hook.test(control.dataset.do) && !control.closest(".other");
    const control = controls().find((each, place) => place === wanted || hasHook(each));
    return control?.disabled ? undefined : control;
  }

  /** A control's centre, and a point within each of its rounded corners. */
  function pointsOf(control) {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    const inset = 5 + parseFloat(getComputedStyle(control).borderTopLeftRadius) / 4;
    const corners = [left + inset, right - inset].flatMap((x) => [
      [x, top + inset],
      [x, bottom - inset],
    ]);
    const centre = [(left + right) / 2, (top + bottom) / 2];
    return [centre, ...corners].map((point) => point.map(Math.round));
  }

  /** Scroll until a control is clear, as a person would. If it never is, say what covers it. */
  function uncover(control) {
    let covers;
    for (const block of ["nearest", "center", "start", "end"]) {
      control.scrollIntoView({ block, behavior: "instant" });
      const hits = pointsOf(control).map((point) => document.elementFromPoint(...point));
      covers = hits.filter((hit) => !control.contains(hit));
      if (!covers.length) return undefined;
    }
    return nameOf(controlAround(covers[0]) ?? covers[0]) ?? "the edge of the screen";
  }

  /** The page redraws by itself when a worker answers, so a control may move under the finger. */
  function hasMoved() {
    const [x, y] = tap.point;
    const { left, right, top, bottom } = tap.control.getBoundingClientRect();
    const isThere = left < x && x < right && top < y && y < bottom;
    return !isThere || nameOf(tap.control) !== tap.name;
  }

  function stop(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  /** The page drops echoes at the window, so the document hears only the clicks that count. */
  function onClick(event) {
    if (!tap || !event.isTrusted) return;
    const control = controlAround(event.target);
    if (tap.outcome) {
      const mayRepeat = control?.matches(`[data-do^=key-], ${FIELDS}`);
      if (!mayRepeat) tap.echoes.push(nameOf(control ?? event.target));
    } else if (hasMoved()) {
      tap.outcome = "moved";
      stop(event);
    } else {
      tap.outcome = control === tap.control ? "hit" : `went to ${nameOf(control ?? event.target)}`;
    }
    keepPickerShut(event);
  }

  /** A driver cannot reach the browser's own lists and file dialogs. */
  function keepPickerShut(event) {
    if (event.target.matches("select, [type=file]")) event.preventDefault();
  }

  const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() {
      return isClockReal ? stamp.call(this) : clock;
    },
  });
  const now = performance.now.bind(performance);
  performance.now = () => (isClockReal ? now() : clock);
  // A phone's scroll bars take no taps, but those of a desktop browser would.
  const noScrollBars = new CSSStyleSheet();
  noScrollBars.replaceSync("* { scrollbar-width: none }");
  document.adoptedStyleSheets = [noScrollBars];
  document.addEventListener("click", onClick, true);
  document.addEventListener("mousedown", keepPickerShut, true);
  window.addEventListener("pointerup", (event) => tap?.releases.push(event.timeStamp), true);
  window.addEventListener("error", ({ error, message }) => errors.push(error?.stack ?? message));
  window.addEventListener("unhandledrejection", ({ reason }) => errors.push(`${reason}`));

  /** For each player: the name, whether it is their turn, and each filled box and sum. */
  function cards() {
    const names = all("thead [data-seat]", document.querySelector("main .card table"));
    return names.map((name, seat) => {
      const cells = all(`main tbody [data-seat="${seat}"]`);
      const read = (look, part) =>
        Object.fromEntries(
          cells
            .filter((cell) => cell.matches(look))
            .map((cell) => [cell.parentElement.dataset.row, textOf(part(cell))]),
        );
      return {
        name: textOf(name),
        is_marked: all(`main [data-do=seat-${seat}].active`).length > 0,
        boxes: read(":has(.written)", (cell) => cell.querySelector(".value")),
        sums: read(".sum *", (cell) => cell),
      };
    });
  }

  const fromPage = (path) => import(new URL(path, location.href).href);

  window.probe = {
    errors,
    isBusy,
    text: (selector) => all(selector).map(textOf).join(" "),
    data: (selector, key) => all(selector).map((element) => element.dataset[key]),
    size: () => [innerWidth, innerHeight],

    /** The name of the sheet, or else of the screen, once that is drawn whole. */
    scene() {
      if (isBusy()) return null;
      const screen = document.querySelector("[data-screen]")?.dataset.screen;
      return sheet()?.querySelector("[data-sheet]").dataset.sheet ?? screen;
    },

    controls: () =>
      controls().map((control, place) => ({
        place,
        name: nameOf(control),
        look: `${control.localName} ${control.className}`,
        is_enabled: !control.disabled,
        takes_text: control.matches(FIELDS) && !control.readOnly,
        options: [...(control.options ?? [])].map(({ value }) => value),
      })),

    /** What is wrong with the screen for a thumb. */
    faults() {
      const faults = [];
      for (const control of controls()) {
        const { width, height } = control.getBoundingClientRect();
        const cover = uncover(control);
        if (cover) faults.push(`${nameOf(control)} lies under ${cover}`);
        if (Math.min(width, height) < THUMB) {
          faults.push(`${nameOf(control)} is ${width} by ${height} px`);
        }
      }
      for (const frame of [document.documentElement, sheet()]) {
        if (frame?.scrollWidth > frame?.clientWidth) faults.push("it scrolls sideways");
        frame?.scrollTo({ top: 0, behavior: "instant" });
      }
      return faults;
    },

    /** Where to tap a control, once it is there and the page is at rest. */
    aim(wanted) {
      const control = !isBusy() && find(wanted);
      if (!control) return null;
      uncover(control);
      clock += BETWEEN_TAPS;
      const [point] = pointsOf(control);
      tap = { control, point, name: nameOf(control), releases: [], echoes: [] };
      return point;
    },

    /** What became of the tap, if that is known yet. A control that has gone gets no click. */
    outcome() {
      if (!tap) return "hit"; // It reloaded the page.
      if (!tap.outcome && tap.releases.length && (hasMoved() || tap.control.disabled)) {
        tap.outcome = "moved";
      }
      return tap.outcome;
    },

    /** The next touch is the second half of a double tap. Says whether the page is ready for it. */
    echo() {
      if (!isBusy()) clock += WITHIN_DOUBLE_TAP;
      return !isBusy();
    },
    echoes: () => tap?.echoes ?? [],
    useRealClock: () => (isClockReal = true),
    hasRested: () => now() > (tap?.releases.at(-1) ?? 0) + BETWEEN_TAPS,
    releases: () => tap.releases,

    fill(wanted, text) {
      const field = find(wanted);
      field?.focus();
      field?.select();
      if (field) document.execCommand(text ? "insertText" : "delete", false, text);
      return Boolean(field);
    },

    choose(wanted, value) {
      const list = find(wanted);
      if (![...(list?.options ?? [])].some((option) => option.value === value)) return false;
      list.value = value;
      list.dispatchEvent(new Event("change", { bubbles: true }));
      return true;
    },

    openFile(name, bytes) {
      const picker = find("open-file");
      if (!picker) return false;
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      picker.files = transfer.files;
      picker.dispatchEvent(new Event("change", { bubbles: true }));
      return true;
    },

    /**
     * From now on the dice and the games' ids follow from a seed, the computer waits to be urged,
     * and a file that is saved stays here.
     */
    tame(seed) {
      let count = 0;
      crypto.getRandomValues = (numbers) => numbers.map(() => 1000 * seed + ++count);
      const { setTimeout: later } = window;
      window.setTimeout = (action, delay) => (delay >= 1000 ? 0 : later(action, delay));
      const { createObjectURL } = URL;
      URL.createObjectURL = (blob) => createObjectURL((savedFile = blob));
      HTMLAnchorElement.prototype.click = () => {};
    },

    async takeSavedFile() {
      const file = savedFile;
      savedFile = undefined;
      return file?.text();
    },

    /** The cards on the screen, the record that the storage gives, and whether a turn has begun. */
    async cardsAndRecord() {
      const { Shelf } = await fromPage("page/shelf.js");
      const { Library } = await fromPage("page/library.js");
      const { saveFile } = await fromPage("page/record-files.js");
      const scope = new URL(".", location.href).pathname;
      const shelf = new Shelf(scope);
      library ??= new Library(JSON.parse(all("#editions")[0].textContent), scope, shelf);
      const shown = cards();
      const game = shelf.game(location.hash.split("/")[2]);
      const isMidTurn = game.turns.some(({ box }) => !box);
      await saveFile({ library }, game);
      return [shown, await this.takeSavedFile(), isMidTurn];
    },

    /** Open an address afresh, with only these things in the storage. */
    restore(stored, link) {
      localStorage.clear();
      Object.assign(localStorage, stored);
      return new Promise((resolve) => {
        window.addEventListener("hashchange", () => resolve(true), { once: true });
        if (location.hash === link) window.dispatchEvent(new Event("hashchange"));
        else location.hash = link;
      });
    },

    async painted() {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    },
  };
})();
