'use strict';

const STATUS = {
  SEARCHING: 'Will be looked up in the next round',
  NOT_FOUND: 'Not registered yet; still looking',
  INVITED: 'Waiting for an answer',
  CONNECTED: 'Connected',
  KEY_CHANGED: 'Key changed',
};
const DELIVERY = {WAITING: ' · Waiting', SENT: ' · Sent', DELIVERED: ' · Delivered', RECEIVED: ''};
const GONE = 'The client is not running. Start it, and open the address that it prints.';

const $ = id => document.getElementById(id);
let view = null;
let chosen = null;
let asked = 0;
let shown = 0;
const drawn = {};
const drafts = new Map();

// Everything that users wrote enters the page as text, here or in note().
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function note(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
  $(id).hidden = !text;
}

// Redraws a list only when its data has changed, so that focus and selections stay.
function list(id, data, draw) {
  const state = JSON.stringify([data, chosen]);
  if (drawn[id] === state) return false;
  drawn[id] = state;
  $(id).replaceChildren(...data.map(draw));
  return true;
}

async function call(action, body = {}) {
  const turn = ++asked;
  let reply;
  try {
    const response = await fetch('/' + action, {method: 'POST', headers: {'X-Token': location.hash.slice(1)}, body: JSON.stringify(body)});
    reply = await response.json();
  } catch {
    reply = {error: GONE};
  }
  if (reply.error || action !== 'view' || $('error').textContent === GONE) note('error', reply.error ?? '');
  if (!reply.error && turn > shown) {
    shown = turn;
    view = reply;
    render();
  }
  return !reply.error;
}

function choose(address) {
  drafts.set(chosen, $('text').value);
  chosen = address;
  $('text').value = drafts.get(chosen) ?? '';
  render();
}

function drawRequest(address) {
  return element('li', {}, element('b', {}, address), element('small', {}, 'wants to talk to you'),
    element('button', {onclick: async () => await call('add', {address}) && choose(address)}, 'Accept'),
    element('button', {className: 'plain', onclick: () => call('decline', {address})}, 'Decline'));
}

function drawContact({address, line}) {
  return element('li', {}, element('button', {className: 'plain', ariaCurrent: address === chosen ? 'true' : null, onclick: () => choose(address)},
    element('b', {}, address), element('small', {}, line)));
}

function drawMessage({text, time, delivery}) {
  const date = new Date(time);
  const today = date.toDateString() === new Date().toDateString();
  const when = date.toLocaleString([], {dateStyle: today ? undefined : 'medium', timeStyle: 'short'});
  return element('li', {className: delivery === 'RECEIVED' ? '' : 'mine'}, element('p', {}, text), element('small', {}, when + DELIVERY[delivery]));
}

function renderChat(chat) {
  note('them', chat.address);
  note('status', STATUS[chat.status]);
  note('their-key', chat.key || 'Not known yet');
  $('changed').hidden = chat.status !== 'KEY_CHANGED';
  const box = $('messages');
  const follows = box.dataset.of !== chat.address || box.scrollHeight - box.scrollTop - box.clientHeight < 120;
  box.dataset.of = chat.address;
  if (list('messages', chat.messages, drawMessage) && follows) box.scrollTop = box.scrollHeight;
}

function render() {
  const registered = view.stage !== 'NEW' && view.stage !== 'AWAITING_CODE';
  note('banner', view.banner);
  note('problems', view.problems.join(' · '));
  note('sent-to', view.address);
  note('me', view.address);
  note('my-key', view.key);
  note('listing', view.stage === 'REGISTERED' ? 'Others will find you in a few minutes' : '');
  $('alarm').hidden = view.stage !== 'KEY_SWAPPED';
  $('welcome').hidden = registered;
  $('confirm').hidden = view.stage !== 'AWAITING_CODE';
  $('app').hidden = !registered;
  list('requests', view.requests, drawRequest);
  list('contacts', view.conversations.map(({address, status, messages}) =>
    ({address, line: status === 'CONNECTED' && messages.length ? messages.at(-1).text : STATUS[status]})), drawContact);
  const chat = view.conversations.find(each => each.address === chosen);
  $('app').classList.toggle('open', Boolean(chat));
  if (chat) renderChat(chat);
}

// A form is cleared only once the client has accepted what was typed.
for (const form of document.forms) {
  form.onsubmit = async event => {
    event.preventDefault();
    const button = form.querySelector('button');
    if (button.disabled) return;
    const fields = {address: chosen, ...Object.fromEntries(new FormData(form))};
    button.disabled = true;
    const accepted = await call(form.id, fields);
    button.disabled = false;
    if (accepted && form.id !== 'register') form.reset();
    if (accepted && form.id === 'add') choose(fields.address.trim().toLowerCase());
  };
}
$('text').onkeydown = event => {
  if (event.key === 'Enter' && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    $('send').requestSubmit();
  }
};
$('back').onclick = () => choose(null);
$('trust').onclick = () => call('trust', {address: chosen});
$('again').onclick = () => call('register', {address: view.address});
onhashchange = () => location.reload();

(async function poll() {
  await call('view');
  setTimeout(poll, 1000);
})();
