//go:build !(amd64 || arm64) || purego

package search

func greatest(keys []int32) int32 { return greatestPortable(keys) }
