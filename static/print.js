document.addEventListener("click", ({ target }) => target.id === "print" && print());
