//go:build !amd64 || purego

package pruning

func (s *scorer) rate(q *Quiets, keys []int32) { s.ratePortable(q, keys) }
