// Harrow's eyes and hands in a frame. It runs in an isolated world, and every answer has a bounded size.
globalThis.harrowProbe = (() => {
  const MAX_LINK_CHARS = 4e6, MAX_PARTS = 20000, MAX_PART_CHARS = 300, MAX_CONTROLS = 1000, MAX_TEXT_CHARS = 2e6;
  const NATIVE = 'a[href], button, summary, input:is([type=button], [type=submit], [type=image], [type=checkbox], [type=radio]),'
    + '[role=button], [role=tab], [role=link], [role=menuitem], [role=option], [role=switch], [role=treeitem]';
  const LINKS = [
    ['a[href], area[href]', 'href', false],
    ['img[src], source[src], video[src], audio[src], track[src], embed[src], iframe[src], frame[src]', 'src', true],
    ['video[poster]', 'poster', true],
    ['object[data]', 'data', true],
  ];

  function* elements(root) {
    for (const element of root.querySelectorAll('*')) {
      yield element;
      if (element.shadowRoot) yield* elements(element.shadowRoot);
    }
  }

  const isShown = element => element.checkVisibility({visibilityProperty: true});
  const squeeze = text => text.replace(/\s+/g, ' ').trim().slice(0, MAX_PART_CHARS).toWellFormed();
  const frame = () => new Promise(done => {
    requestAnimationFrame(() => setTimeout(done));
    setTimeout(done, 250);
  });

  // Lists that recycle their rows show a link only while it is on the screen, so links are gathered at every scroll.
  const found = new Map();
  let linkChars = 0;

  function gather() {
    for (const element of elements(document)) {
      for (const [selector, attribute, embed] of LINKS) {
        const url = element.matches(selector) && URL.parse(element.getAttribute(attribute), element.baseURI)?.href;
        if (url && url.startsWith('http') && linkChars < MAX_LINK_CHARS && !found.has(embed + url)) {
          found.set(embed + url, {url, embed, place: `${element.localName}/@${attribute}`});
          linkChars += url.length + 50;
        }
      }
    }
  }

  function scrollers() {
    const panes = [...elements(document)].filter(element =>
      element.clientHeight > 100 && element.scrollHeight > element.clientHeight + 1
      && /auto|scroll/.test(getComputedStyle(element).overflowY));
    return [...new Set([document.scrollingElement, ...panes])].filter(Boolean);
  }

  function mayClick(element) {
    if (element.matches(':disabled, [aria-disabled=true]')) return false;
    if (!element.matches('a[href]')) return true;
    const target = URL.parse(element.getAttribute('href'), element.baseURI);
    return !element.matches('[download], [target=_blank]')
      && (target?.origin === location.origin || target?.protocol === 'javascript:');
  }

  function looksClickable(element) {
    if (element.matches('html, body')) return false;
    const pointer = other => other && getComputedStyle(other).cursor === 'pointer';
    return !element.dispatchEvent(new Event('harrow-clickable', {cancelable: true, composed: true}))
      || (pointer(element) && !pointer(element.parentElement));
  }

  function describe(element, path) {
    const attributes = (one, ...names) => names.map(name => one.getAttribute(name) ?? '').join(' ');
    const icons = [...element.querySelectorAll('img, svg, i, span')].slice(0, 5);
    return {
      element,
      path,
      label: squeeze(element.innerText || attributes(element, 'aria-label', 'title', 'value', 'alt')),
      href: squeeze(element.getAttribute('href') ?? ''),
      hints: squeeze(attributes(element, 'aria-label', 'title', 'name', 'id', 'data-action', 'data-method', 'class')
        + ' ' + icons.map(icon => attributes(icon, 'alt', 'aria-label', 'class')).join(' ')),
      submits: Boolean(element.form) && /submit|image|reset/.test(element.type),
    };
  }

  // A place among the siblings of one name, hashed along the way from the root. Ids and classes play no part.
  function step(path, name) {
    for (let i = 0; i < name.length; i++) path = Math.imul(path ^ name.charCodeAt(i), 16777619);
    return path >>> 0;
  }

  // What a reader sees and can click, through shadow roots and frames of the same origin.
  function survey() {
    const parts = [], controls = [];
    const add = (path, text) => text && parts.length < MAX_PARTS && parts.push({path: String(path), text});

    // Returns whether there is a control inside: a container with a listener only acts for its children.
    function walk(parent, path, inControl) {
      const counts = new Map();
      let hasControl = false;
      for (const element of parent.children) {
        const name = element.localName;
        counts.set(name, (counts.get(name) ?? 0) + 1);
        if (!isShown(element) && getComputedStyle(element).display !== 'contents') continue;
        const own = step(path, `/${name}:${counts.get(name)}`);
        const texts = [...element.childNodes].filter(node => node.nodeType === Node.TEXT_NODE);
        add(own, squeeze(name === 'img' ? element.src : texts.map(node => node.data).join(' ')));
        const native = element.matches(NATIVE);
        let inner = walk(element, own, inControl || native);
        const hidden = element.shadowRoot ?? element.contentDocument;
        if (hidden) inner = walk(hidden, step(own, '#'), inControl || native) || inner;
        const control = native || (!inner && !inControl && looksClickable(element));
        if (control && mayClick(element) && controls.length < MAX_CONTROLS) controls.push(describe(element, String(own)));
        hasControl ||= control || inner;
      }
      return hasControl;
    }

    walk(document, 2166136261, false);
    return {parts, controls};
  }

  function click(element) {
    if (!element) return {clicked: false};
    const options = {bubbles: true, cancelable: true, composed: true, view: window};
    for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
      element.dispatchEvent(new (type.startsWith('pointer') ? PointerEvent : MouseEvent)(type, options));
    }
    return {clicked: true};
  }

  return {
    async painted() {
      await frame();
      return {parsed: document.readyState !== 'loading'};
    },

    links() {
      gather();
      return {links: [...found.values()]};
    },

    async scroll() {
      let moved = false;
      gather();
      for (const pane of scrollers()) {
        const before = pane.scrollTop;
        pane.scrollBy({top: Math.min(pane.clientHeight, innerHeight) * 0.9, behavior: 'instant'});
        moved ||= pane.scrollTop > before;
      }
      if (moved) await frame();
      return {moved};
    },

    async rewind() {
      gather();
      scrollers().forEach(pane => pane.scrollTo({top: 0, behavior: 'instant'}));
      await frame();
    },

    title: () => ({title: squeeze(document.title)}),

    text() {
      const shadows = [...elements(document)].flatMap(element => [...(element.shadowRoot?.children ?? [])]);
      const blocks = [document.body, ...shadows.filter(isShown)].map(element => element?.innerText ?? '');
      return {text: blocks.filter(Boolean).join('\n').slice(0, MAX_TEXT_CHARS).toWellFormed()};
    },

    snapshot() {
      const {parts, controls} = survey();
      return {
        url: location.href,
        title: squeeze(document.title),
        parts,
        controls: controls.map(({element, ...description}) => description),
      };
    },

    clickControl(path, label) {
      const {controls} = survey();
      return click((controls.find(control => control.path === path && control.label === label)
        ?? controls.find(control => label && control.label === label)
        ?? controls.find(control => control.path === path && control.label.replace(/\d+/g, '') === label.replace(/\d+/g, '')))?.element);
    },

    clickMatch: selector => click([...elements(document)].find(element =>
      element.matches(selector) && isShown(element) && !element.matches(':disabled'))),
  };
})();
