// Lets a folder, a zip or files be dropped anywhere on a page that has a .drop, and says what is chosen.
{
  // The server leaves these out anyway, and they can be far larger than the work itself.
  const clutter = /(^|\/)(\.|(venv|__pycache__|__MACOSX)(\/|$))/;
  const namesShown = 3;
  const mebibyte = 1 << 20;

  /**
   * A form sends a file's name but not its folder, so the path becomes the name.
   * @param {File} file
   * @param {string} path
   */
  const named = (file, path) => new File([file], path);

  /**
   * Returns the files in something that was dropped.
   * @param {FileSystemEntry} entry
   * @returns {Promise<File[]>}
   */
  const filesIn = async (entry) => {
    const path = entry.fullPath.replace(/^\//, "");
    if (clutter.test(path)) return [];
    if (entry.isFile) {
      const file = await new Promise((resolve, reject) => {
        /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject);
      });
      return [named(file, path)];
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    const files = [];
    for (;;) {
      /** @type {FileSystemEntry[]} A reader gives a large folder in several batches. */
      const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      if (batch.length === 0) return files;
      files.push(...(await Promise.all(batch.map(filesIn))).flat());
    }
  };

  /** @param {DataTransfer} transfer */
  const droppedFiles = async (transfer) => {
    const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (entries.length === 0) return [...transfer.files];
    return (await Promise.all(entries.map(filesIn))).flat();
  };

  /** @param {number} bytes */
  const size = (bytes) => (bytes < mebibyte ? `${Math.ceil(bytes / 1024)} KiB` : `${(bytes / mebibyte).toFixed(1)} MiB`);

  /** @param {HTMLElement} zone */
  const enhance = (zone) => {
    const [input, folderInput] = zone.querySelectorAll("input");
    const status = /** @type {HTMLElement} */ (zone.querySelector(".chosen"));
    const maxBytes = Number(zone.dataset.maxBytes);

    /**
     * @param {string} text
     * @param {string} problem keeps the form from being sent, unless it is empty.
     */
    const report = (text, problem) => {
      status.textContent = problem || text;
      status.classList.toggle("bad", problem !== "");
      input.setCustomValidity(problem);
    };

    /** @param {File[]} files replace whatever was chosen before. */
    const choose = (files) => {
      const transfer = new DataTransfer();
      for (const file of files) transfer.items.add(file);
      input.files = transfer.files;
      folderInput.value = "";
      const bytes = files.reduce((sum, file) => sum + file.size, 0);
      const names = files.slice(0, namesShown).map((file) => file.name).join(", ");
      const more = files.length > namesShown ? ` and ${files.length - namesShown} more` : "";
      const tooLarge = `These files take ${size(bytes)}, and the limit is ${size(maxBytes)}. Choose fewer.`;
      report(files.length ? `${names}${more} (${size(bytes)})` : "", bytes > maxBytes ? tooLarge : "");
    };

    input.addEventListener("change", () => choose([...(input.files ?? [])]));
    folderInput.addEventListener("change", () => {
      const files = [...(folderInput.files ?? [])].map((file) => named(file, file.webkitRelativePath || file.name));
      choose(files.filter((file) => !clutter.test(file.name)));
    });
    input.form?.addEventListener("submit", () => report("Sending…", ""));

    addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.add("over");
    });
    addEventListener("dragleave", () => zone.classList.remove("over"));
    addEventListener("drop", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.remove("over");
      zone.scrollIntoView({ block: "nearest" });
      droppedFiles(event.dataTransfer).then(choose, () => report("", "Those files could not be read. Choose them again."));
    });
  };

  const zone = document.querySelector(".drop");
  if (zone instanceof HTMLElement) enhance(zone);
}
