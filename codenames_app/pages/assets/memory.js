// Keeps a token for this tab, since a page's address is dropped when another page is opened.
export default function ({ data: { name, token }, setStateValue }) {
  if (token !== null) sessionStorage.setItem(name, token);
  else if (sessionStorage.getItem(name)) setStateValue("token", sessionStorage.getItem(name));
}
