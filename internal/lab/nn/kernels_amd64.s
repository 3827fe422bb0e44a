//go:build !purego

#include "textflag.h"

// ROW adds an element of a, times the panel's row in Y12 and Y13, to two sums.
#define ROW(element, spread, left, right) \
	VBROADCASTSS element, spread   \
	VFMADD231PS  Y12, spread, left \
	VFMADD231PS  Y13, spread, right

// STORE adds two sums to the row of c at DI, and moves on to the next row.
#define STORE(left, right) \
	VADDPS  (DI), left, left     \
	VADDPS  32(DI), right, right \
	VMOVUPS left, (DI)           \
	VMOVUPS right, 32(DI)        \
	LEAQ    (DI)(DX*4), DI

#define CLEAR(left, right) \
	VXORPS left, left, left \
	VXORPS right, right, right

// REPEAT ends a loop in which AX counts elements up to CX.
#define REPEAT(label) \
	ADDQ $8, AX \
	CMPQ AX, CX \
	JB   label  \
	VZEROUPPER

// func tileAVX2(c *float32, stride int, a *float32, row, col int, panel *float32, steps int)
TEXT ·tileAVX2(SB), NOSPLIT, $0-56
	MOVQ c+0(FP), DI
	MOVQ stride+8(FP), DX
	MOVQ a+16(FP), SI
	MOVQ row+24(FP), R8
	MOVQ col+32(FP), R11
	MOVQ panel+40(FP), BX
	MOVQ steps+48(FP), CX
	SHLQ $2, R8
	LEAQ (R8)(R8*2), R9
	LEAQ (R8)(R8*4), R10
	CLEAR(Y0, Y1)
	CLEAR(Y2, Y3)
	CLEAR(Y4, Y5)
	CLEAR(Y6, Y7)
	CLEAR(Y8, Y9)
	CLEAR(Y10, Y11)

step:
	VMOVUPS (BX), Y12
	VMOVUPS 32(BX), Y13
	ROW((SI), Y14, Y0, Y1)
	ROW((SI)(R8*1), Y15, Y2, Y3)
	ROW((SI)(R8*2), Y14, Y4, Y5)
	ROW((SI)(R9*1), Y15, Y6, Y7)
	ROW((SI)(R8*4), Y14, Y8, Y9)
	ROW((SI)(R10*1), Y15, Y10, Y11)
	LEAQ    (SI)(R11*4), SI
	ADDQ    $64, BX
	DECQ    CX
	JNZ     step

	STORE(Y0, Y1)
	STORE(Y2, Y3)
	STORE(Y4, Y5)
	STORE(Y6, Y7)
	STORE(Y8, Y9)
	STORE(Y10, Y11)
	VZEROUPPER
	RET

// func addScaledAVX2(sum, x *float32, n int, scale float32)
TEXT ·addScaledAVX2(SB), NOSPLIT, $0-28
	MOVQ         sum+0(FP), DI
	MOVQ         x+8(FP), SI
	MOVQ         n+16(FP), CX
	VBROADCASTSS scale+24(FP), Y0
	XORQ         AX, AX

next:
	VMOVUPS     (DI)(AX*4), Y1
	VFMADD231PS (SI)(AX*4), Y0, Y1
	VMOVUPS     Y1, (DI)(AX*4)
	REPEAT(next)
	RET

// func addFourAVX2(sum *float32, rows *[4][]float32, scales *[4]float32, n int)
TEXT ·addFourAVX2(SB), NOSPLIT, $0-32
	MOVQ         sum+0(FP), DI
	MOVQ         rows+8(FP), SI
	MOVQ         scales+16(FP), BX
	MOVQ         n+24(FP), CX
	MOVQ         (SI), R8
	MOVQ         24(SI), R9
	MOVQ         48(SI), R10
	MOVQ         72(SI), R11
	VBROADCASTSS (BX), Y0
	VBROADCASTSS 4(BX), Y1
	VBROADCASTSS 8(BX), Y2
	VBROADCASTSS 12(BX), Y3
	XORQ         AX, AX

next:
	VMOVUPS     (DI)(AX*4), Y4
	VFMADD231PS (R8)(AX*4), Y0, Y4
	VFMADD231PS (R9)(AX*4), Y1, Y4
	VFMADD231PS (R10)(AX*4), Y2, Y4
	VFMADD231PS (R11)(AX*4), Y3, Y4
	VMOVUPS     Y4, (DI)(AX*4)
	REPEAT(next)
	RET

// func multiplyAddAVX2(out, a, b, c *float32, n int)
TEXT ·multiplyAddAVX2(SB), NOSPLIT, $0-40
	MOVQ out+0(FP), DI
	MOVQ a+8(FP), R8
	MOVQ b+16(FP), R9
	MOVQ c+24(FP), R10
	MOVQ n+32(FP), CX
	XORQ AX, AX

next:
	VMOVUPS     (R8)(AX*4), Y0
	VMOVUPS     (R10)(AX*4), Y1
	VFMADD231PS (R9)(AX*4), Y0, Y1
	VMOVUPS     Y1, (DI)(AX*4)
	REPEAT(next)
	RET

// func gateAVX2(out, x, by *float32, n int)
TEXT ·gateAVX2(SB), NOSPLIT, $0-32
	MOVQ   out+0(FP), DI
	MOVQ   x+8(FP), R8
	MOVQ   by+16(FP), R9
	MOVQ   n+24(FP), CX
	VXORPS Y0, Y0, Y0
	XORQ   AX, AX

next:
	VCMPPS  $9, (R9)(AX*4), Y0, Y1 // not 0 >= by, which lets NaN through
	VANDPS  (R8)(AX*4), Y1, Y1
	VMOVUPS Y1, (DI)(AX*4)
	REPEAT(next)
	RET

// func exponentiateAVX2(x *float32, n int, constants *[11]float32)
TEXT ·exponentiateAVX2(SB), NOSPLIT, $0-24
	MOVQ         x+0(FP), DI
	MOVQ         n+8(FP), CX
	MOVQ         constants+16(FP), BX
	VBROADCASTSS (BX), Y0
	VBROADCASTSS 4(BX), Y1
	VBROADCASTSS 8(BX), Y2
	VBROADCASTSS 12(BX), Y3
	VBROADCASTSS 16(BX), Y4
	VBROADCASTSS 20(BX), Y5
	VBROADCASTSS 24(BX), Y6
	VBROADCASTSS 28(BX), Y7
	VBROADCASTSS 32(BX), Y8
	VBROADCASTSS 36(BX), Y9
	VBROADCASTSS 40(BX), Y10
	XORQ         AX, AX

next:
	VMOVUPS     (DI)(AX*4), Y11
	VFMADD213PS Y1, Y0, Y11
	VMAXPS      Y2, Y11, Y11
	VMINPS      Y3, Y11, Y11
	VCVTPS2DQ   Y11, Y12        // the nearest whole power
	VCVTDQ2PS   Y12, Y13
	VSUBPS      Y13, Y11, Y11
	VMOVAPS     Y4, Y13
	VFMADD213PS Y5, Y11, Y13
	VFMADD213PS Y6, Y11, Y13
	VFMADD213PS Y7, Y11, Y13
	VFMADD213PS Y8, Y11, Y13
	VFMADD213PS Y9, Y11, Y13
	VFMADD213PS Y10, Y11, Y13
	VPSLLD      $23, Y12, Y12
	VPADDD      Y12, Y13, Y13
	VMOVUPS     Y13, (DI)(AX*4)
	REPEAT(next)
	RET
