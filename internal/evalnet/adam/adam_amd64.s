//go:build !purego

#include "textflag.h"

// func applyAVX2(s *Step, value, grad, mean, square *float32, n int)
TEXT ·applyAVX2(SB), NOSPLIT, $0-48
	MOVQ         s+0(FP), BX
	MOVQ         value+8(FP), DI
	MOVQ         grad+16(FP), SI
	MOVQ         mean+24(FP), R8
	MOVQ         square+32(FP), R9
	MOVQ         n+40(FP), CX
	VBROADCASTSS (BX), Y0
	VBROADCASTSS 4(BX), Y1
	VBROADCASTSS 8(BX), Y2
	VBROADCASTSS 12(BX), Y3
	VBROADCASTSS 16(BX), Y4
	VBROADCASTSS 20(BX), Y5
	VBROADCASTSS 24(BX), Y6
	VBROADCASTSS 28(BX), Y7
	XORQ         AX, AX

next:
	VMOVUPS      (SI)(AX*4), Y8
	VMULPS       Y8, Y8, Y9
	VFMADD213PS  Y7, Y1, Y8
	VFMADD231PS  (R8)(AX*4), Y0, Y8
	VMOVUPS      Y8, (R8)(AX*4)
	VFMADD213PS  Y7, Y3, Y9
	VFMADD231PS  (R9)(AX*4), Y2, Y9
	VMOVUPS      Y9, (R9)(AX*4)
	VSQRTPS      Y9, Y9
	VADDPS       Y5, Y9, Y9
	VDIVPS       Y9, Y8, Y8
	VMULPS       (DI)(AX*4), Y6, Y9
	VFNMADD231PS Y8, Y4, Y9
	VMOVUPS      Y9, (DI)(AX*4)
	ADDQ         $8, AX
	CMPQ         AX, CX
	JB           next
	VZEROUPPER
	RET
