//go:build !amd64 || purego

package policy

func (s *scorer) rate(q *Quiets, keys []int32) { s.ratePortable(q, keys) }
