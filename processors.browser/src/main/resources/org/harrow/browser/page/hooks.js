// Runs in every frame before the page's own scripts, and in their world. It is called with its argument appended.
(submitsForms => {
  // Closed shadow roots would hide their links.
  const attachShadow = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (options) {
    return attachShadow.call(this, {...options, mode: 'open'});
  };

  // A service worker would answer requests that the archive then lacks.
  if (globalThis.ServiceWorkerContainer) {
    ServiceWorkerContainer.prototype.register = () =>
      Promise.reject(new DOMException('Service workers are turned off.', 'SecurityError'));
  }

  // The probe cannot see listeners from its own world, so it asks with an event.
  const listening = new WeakSet();
  const clicks = new Set(['click', 'mousedown', 'mouseup', 'pointerdown', 'pointerup']);
  const listen = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function (type, ...rest) {
    if (clicks.has(type) && this instanceof Element) listening.add(this);
    return listen.call(this ?? globalThis, type, ...rest);
  };
  listen.call(globalThis, 'harrow-clickable', event => {
    const element = event.composedPath()[0];
    if (listening.has(element) || element.onclick || element.onmousedown) event.preventDefault();
  }, true);

  // Any other scheme would be handed to a program outside the browser.
  globalThis.navigation?.addEventListener('navigate', event => {
    if (!/^(https?|about|blob|data|javascript):/.test(event.destination.url)) event.preventDefault();
  });

  if (!submitsForms) {
    HTMLFormElement.prototype.submit = () => {};
    listen.call(globalThis, 'submit', event => {
      event.preventDefault();
      event.stopImmediatePropagation();
    }, true);
  }
})
