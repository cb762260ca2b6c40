// Prints the stack when the agent crashes. An uncaught exception counts: the C++
// runtime prints its message and aborts, with the stack as it was at the throw.
#pragma once

#if __has_include(<execinfo.h>)
#include <execinfo.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <string_view>

#ifdef __linux__
// The linker's names for the two ends of the program's own code.
extern "C" char __executable_start, etext;
#endif

namespace palestra::detail {

constexpr int max_frames = 24;
using Frames = std::array<void*, max_frames>;

// Prints a stack as far as the SDK, and then once more the innermost of the agent's
// own calls, since the referee quotes a log's last line.
inline void print_own_calls(std::string_view lines) {
  constexpr std::string_view inlined = " (inlined by) ";
  std::string_view innermost;
  for (std::size_t end = 0; (end = lines.find('\n')) != std::string_view::npos; lines.remove_prefix(end + 1)) {
    std::string_view line = lines.substr(0, std::min(end, lines.find(" (discriminator")));
    if (line.substr(0, inlined.size()) == inlined) line.remove_prefix(inlined.size());
    const std::string_view function = line.substr(0, line.find('('));
    const auto is_in = [function](std::string_view space) { return function.find(space) != std::string_view::npos; };
    // The functions that call a Belkan course's class begin with "palestra_".
    if (is_in("palestra::detail::") || function.rfind("palestra_", 0) == 0) break;
    if (innermost.empty() && !is_in("std::") && !is_in("palestra::")) innermost = line;
    std::fprintf(stderr, "  %.*s\n", static_cast<int>(line.size()), line.data());
  }
  if (!innermost.empty())
    std::fprintf(stderr, "It crashed in %.*s\n", static_cast<int>(innermost.size()), innermost.data());
}

// Prints functions, files and lines by way of addr2line, which comes with g++. The
// heap may be corrupt by now, so nothing here allocates.
inline bool print_source_lines([[maybe_unused]] const Frames& frames, [[maybe_unused]] int count) {
#ifdef __linux__
  std::array<std::array<char, 32>, max_frames + 1> words{};
  std::snprintf(words.back().data(), words.back().size(), "/proc/%d/exe", getpid());
  std::array<const char*, max_frames + 4> argv{"addr2line", "-Cfipse", words.back().data()};
  int argc = 3;

  const auto first = reinterpret_cast<std::uintptr_t>(&__executable_start);
  const auto last = reinterpret_cast<std::uintptr_t>(&etext);
  const std::uintptr_t base = first > UINT32_MAX ? first : 0;  // only a relocated program lies so high
  for (int i = 1; i < count; i++) {
    // Frame 0 is the handler, and frame 2 the fault. The rest lie just after a call.
    const auto address = reinterpret_cast<std::uintptr_t>(frames[i]) - (i == 2 ? 0 : 1);
    if (address < first || address >= last) continue;
    std::snprintf(words[i].data(), words[i].size(), "%jx", std::uintmax_t{address - base});
    argv[argc++] = words[i].data();
  }

  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return false;
  if (fork() == 0) {
    close(0);
    dup2(ends[1], 1);
    execvp(argv[0], const_cast<char**>(argv.data()));
    _exit(1);
  }
  close(ends[1]);
  static std::array<char, 1 << 16> text;
  std::size_t size = 0;
  for (ssize_t more = 0; (more = read(ends[0], text.data() + size, text.size() - size)) > 0;) size += more;
  print_own_calls({text.data(), size});
  return size > 0;
#else
  return false;
#endif
}

inline void print_stack_and_die(int signal) {
  Frames frames{};
  const int count = backtrace(frames.data(), max_frames);
  std::fputs("The agent crashed. Its stack, innermost call first:\n", stderr);
  if (!print_source_lines(frames, count)) backtrace_symbols_fd(frames.data(), count, 2);
  std::raise(signal);
}

inline void report_crashes() {
  Frames frames{};
  backtrace(frames.data(), 1);  // its first call allocates

  static std::array<char, 1 << 17> spare_stack;  // endless recursion leaves no room on the real one
  stack_t stack{};
  stack.ss_sp = spare_stack.data();
  stack.ss_size = spare_stack.size();
  sigaltstack(&stack, nullptr);

  for (const int signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_DFL) continue;  // a sanitizer's report is the better one
    action.sa_handler = print_stack_and_die;
    action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
    sigaction(signal, &action, nullptr);
  }
}

}  // namespace palestra::detail
#else
namespace palestra::detail {
inline void report_crashes() {}
}  // namespace palestra::detail
#endif
