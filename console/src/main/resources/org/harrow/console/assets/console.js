// Every page works without this script. It adds refreshing, questions before drastic actions, local times and the editor's gutter.
const REFRESH_MILLIS = 2000;
const CONTROLS = 'a, button';

function showLocalTimes(root) {
  for (const time of root.querySelectorAll('time[datetime]:not([datetime=""])')) {
    time.textContent = new Date(time.dateTime).toLocaleString([], {dateStyle: 'medium', timeStyle: 'medium'});
  }
}

let pressing = false;
addEventListener('pointerdown', () => pressing = true);
for (const release of ['pointerup', 'pointercancel', 'contextmenu']) addEventListener(release, () => pressing = false);

/** Keeps the keyboard's place and a table's scrolling, and leaves alone what is being selected or clicked. */
function replace(old, fresh) {
  const selection = getSelection();
  if (pressing || (!selection.isCollapsed && old.contains(selection.anchorNode))) return false;
  if (!old.isEqualNode(fresh)) {
    const focused = [...old.querySelectorAll(CONTROLS)].indexOf(document.activeElement);
    const scrolled = old.querySelector('.scroll')?.scrollLeft;
    old.replaceWith(fresh);
    fresh.querySelectorAll(CONTROLS)[focused]?.focus({preventScroll: true});
    fresh.querySelector('.scroll')?.scrollTo(scrolled, 0);
  }
  return true;
}

/** Fetches the page again, and takes over its live parts. A job at rest is looked at less often. */
async function refresh() {
  let active = document.querySelector('[data-active]') !== null;
  if (!document.hidden) {
    try {
      const answer = await fetch(location.href, {headers: {'Harrow-Refresh': 'true'}});
      if (answer.redirected && !document.querySelector('textarea')) return location.reload();
      const page = new DOMParser().parseFromString(await answer.text(), 'text/html');
      showLocalTimes(page);
      for (const old of document.querySelectorAll('[data-live]')) {
        const fresh = page.getElementById(old.id);
        if (fresh && !replace(old, fresh)) active = true;
      }
      document.getElementById('offline').hidden = true;
    } catch {
      document.getElementById('offline').hidden = false;
    }
  }
  setTimeout(refresh, active ? REFRESH_MILLIS : 5 * REFRESH_MILLIS);
}

function setUpEditor(text) {
  const gutter = document.querySelector('.gutter');
  const problems = [...document.querySelectorAll('[data-line]')];
  const draw = () => {
    const count = text.value.split('\n').length;
    while (gutter.childElementCount > count) gutter.lastChild.remove();
    for (let line = gutter.childElementCount + 1; line <= count; line++) {
      gutter.appendChild(document.createElement('div')).textContent = line;
    }
    gutter.scrollTop = text.scrollTop;
  };
  const select = line => {
    const lines = text.value.split('\n');
    const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    text.focus({preventScroll: true});
    text.setSelectionRange(start, start);
    text.scrollTop = (line - 5) * gutter.firstChild.offsetHeight;
  };
  text.addEventListener('input', draw);
  text.addEventListener('scroll', () => gutter.scrollTop = text.scrollTop);
  draw();
  for (const problem of problems) {
    const mark = gutter.children[problem.dataset.line - 1] ?? gutter.lastChild;
    mark.className = 'faulty';
    mark.title = problem.nextElementSibling.textContent;
    problem.addEventListener('click', () => select(problem.dataset.line));
  }
  problems[0]?.click();
  let unsaved = () => text.value !== text.defaultValue;
  text.form.addEventListener('submit', () => unsaved = () => false);
  addEventListener('beforeunload', event => { if (unsaved()) event.preventDefault(); });
}

addEventListener('submit', event => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) return event.preventDefault();
  // Packing or explaining can take a while on a large job.
  event.submitter?.classList.add('busy');
});
addEventListener('pageshow', () => document.querySelector('.busy')?.classList.remove('busy'));

showLocalTimes(document);
const editor = document.getElementById('yaml');
if (editor) setUpEditor(editor);
// An answer can be costly to work out, and does not change.
if (document.querySelector('[data-live]') && !document.querySelector('main > #answer')) setTimeout(refresh, REFRESH_MILLIS / 2);
