//go:build !(amd64 || arm64) || purego

package search

func prefetch(*bucket, *uint64) {}

func prefetchRow([]int16) {}

func prefetchCorrections(*[correctionTables][correctionSlots]int16, *correctionPlaces) {}
