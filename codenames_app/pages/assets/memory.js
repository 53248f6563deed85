// Keeps a token for this tab, since a page's address is dropped when another page is opened.
export default function ({ data: { name, token, otherwise }, setStateValue }) {
  const kept = sessionStorage.getItem(name) || otherwise;
  if (token !== null) sessionStorage.setItem(name, token);
  else if (kept !== null) setStateValue("token", kept);
}
