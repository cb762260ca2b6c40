// Package platforms has only tests. They run the builds for other systems on Linux: the Windows
// build under Wine, and the arm64 build under qemu.
//
// They compile everything again for each system, so they run only with the flag -platforms,
// which `make platforms` passes.
package platforms
