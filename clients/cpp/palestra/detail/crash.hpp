// Prints the stack when the agent crashes. An uncaught exception counts: the C++
// runtime prints its message and aborts, with the stack as it was at the throw.
#pragma once

#if __has_include(<execinfo.h>)
#include <execinfo.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdint>
#include <cstdio>

#ifdef __linux__
// The linker's names for the two ends of the program's own code.
extern "C" char __executable_start, etext;
#endif

namespace palestra::detail {

constexpr int max_frames = 24;
using Frames = std::array<void*, max_frames>;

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

  const pid_t child = fork();
  if (child == 0) {
    close(0);
    dup2(2, 1);
    execvp(argv[0], const_cast<char**>(argv.data()));
    _exit(1);
  }
  int status = 1;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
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
