package slab

import (
	"unsafe"

	"golang.org/x/sys/unix"

	"fio-editor/document"
)

func useHugePages(chunks []document.Chunk) {
	memory := unsafe.Slice((*byte)(unsafe.Pointer(&chunks[0])), len(chunks)*int(unsafe.Sizeof(chunks[0])))
	_ = unix.Madvise(memory, unix.MADV_HUGEPAGE) // it is only advice
}
