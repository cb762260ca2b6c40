// Package platforms has only tests. They run the builds for other systems on Linux: the Windows
// build under Wine, and the arm64 build under qemu.
package platforms
