// Runs before a solution. Many read standard input on Linux, as the judge had, and a file elsewhere.
if (process.platform !== "linux") {
  // Node makes these on first use, and must then know the real system.
  void [process.stdin, process.stdout, process.stderr];
  Object.defineProperty(require("os"), "EOL", { value: "\n" });
  Object.defineProperty(process, "platform", { value: "linux" });
}
