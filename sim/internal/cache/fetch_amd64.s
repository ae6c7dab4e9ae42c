#include "textflag.h"

// func fetch(start unsafe.Pointer, bytes uintptr)
TEXT ·fetch(SB), NOSPLIT, $0-16
	MOVQ start+0(FP), AX
	MOVQ bytes+8(FP), BX
	ADDQ AX, BX   // the end
	ANDQ $-64, AX // the start of the first cache line

line:
	PREFETCHT0 (AX)
	ADDQ       $64, AX
	CMPQ       AX, BX
	JB         line
	RET
