//go:build !linux

package slab

import "fio-editor/document"

func useHugePages([]document.Chunk) {}
