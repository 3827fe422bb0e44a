//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// ADD_BY_SQUARE adds the entry of a mover's table that a square's input selects.
#define ADD_BY_SQUARE(square, input, table) \
	MOVBLZX (Quiets_node+input)(SI)(square*1), DX \
	ADDW    table(R11)(DX*2), AX

// ADD_HISTORY adds the weight of the move's entry in one history.
#define ADD_HISTORY(history) \
	MOVWLZX (Quiets_History+2*history)(SI)(CX*8), DX \
	SHRL    $const_historyShift, DX \
	ADDW    (Model_history+2*const_historySlots*history)(DI)(DX*2), AX

// func rateMoves(s *Model, q *Quiets, moves *games.Move, keys *int32, count int)
TEXT ·rateMoves(SB), NOSPLIT, $0-40
	MOVQ    s+0(FP), DI
	MOVQ    q+8(FP), SI
	MOVQ    moves+16(FP), R8
	MOVQ    keys+24(FP), R9
	MOVBLZX (Quiets_node+nodeInputs_phase)(SI), R12
	MOVBLZX (Quiets_node+nodeInputs_view)(SI), R13
	XORL    CX, CX

next:
	// R11 points to the mover's tables, by the move's piece and its bit for a drop.
	MOVL (R8)(CX*4), BX
	MOVL BX, DX
	MOVL BX, R10
	SHRL $7, DX
	SHRL $24, R10
	ANDL $31, DX
	ANDL $32, R10
	ORL  R10, DX
	MOVQ Model_movers(DI)(DX*8), R11

	MOVBLZX Quiets_sketches(SI)(CX*1), R10
	ANDL    $127, R10
	MOVWLZX moverTables_sketch(R11)(R10*2), AX
	ADDW    (Quiets_node+nodeInputs_weights)(SI)(R10*2), AX
	ADDW    moverTables_phase(R11)(R12*2), AX

	MOVL BX, DX
	SHRL $12, DX
	ANDL $127, DX
	ADD_BY_SQUARE(DX, nodeInputs_squares, moverTables_origin)

	// From here BX is the destination.
	ANDL $127, BX
	ADD_BY_SQUARE(BX, nodeInputs_squares, moverTables_square)
	ADD_BY_SQUARE(BX, nodeInputs_ownKing, moverTables_ownKing)
	ADD_BY_SQUARE(BX, nodeInputs_reply, moverTables_reply)

	// A byte keeps just the sketch's arrival, above the offset.
	SHLL    $6, R10
	ADDB    (Quiets_node+nodeInputs_enemyKing)(SI)(BX*1), R10
	MOVBLZX R10, R10
	ADDW    moverTables_enemyKing(R11)(R10*2), AX

	MOVBLZX (Quiets_node+nodeInputs_ahead)(SI)(BX*1), DX
	MOVBLZX (Quiets_node+nodeInputs_board)(SI)(DX*1), DX
	ADDL    R13, DX
	ADDW    moverTables_ahead(R11)(DX*2), AX

	ADD_HISTORY(0)
	ADD_HISTORY(1)
	ADD_HISTORY(2)

	MOVWLSX AX, AX
	SHLL    $const_IndexBits, AX
	ORL     CX, AX
	MOVL    AX, (R9)(CX*4)
	INCQ    CX
	CMPQ    CX, count+32(FP)
	JB      next
	RET
