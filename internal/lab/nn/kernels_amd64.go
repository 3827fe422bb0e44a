//go:build !purego

package nn

import "golang.org/x/sys/cpu"

var hasKernels = cpu.X86.HasAVX2 && cpu.X86.HasFMA

//go:noescape
func tileAVX2(c *float32, stride int, a *float32, row, col int, panel *float32, steps int)

// In the kernels below, n is a positive multiple of 8.

//go:noescape
func addScaledAVX2(sum, x *float32, n int, scale float32)

//go:noescape
func addFourAVX2(sum *float32, rows *[4][]float32, scales *[4]float32, n int)

//go:noescape
func multiplyAddAVX2(out, a, b, c *float32, n int)

//go:noescape
func gateAVX2(out, x, by *float32, n int)

//go:noescape
func exponentiateAVX2(x *float32, n int, constants *[11]float32)
