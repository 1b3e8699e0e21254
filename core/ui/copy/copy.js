// A link, and a button that copies it.

export default function ({ parentElement, data }) {
  const box = parentElement.querySelector("input");
  const button = parentElement.querySelector("button");
  box.value = data.link;
  button.onclick = () => {
    box.focus();
    box.select();
    // A classroom connects over plain http, where there is no `navigator.clipboard`.
    if (document.execCommand("copy")) button.textContent = "Copied";
  };
}
