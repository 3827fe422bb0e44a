package suite

import (
	"cmp"
	"fmt"
	"slices"
)

// Table is text in rows, of which the first is the heading.
type Table [][]string

// PlayerTable returns the totals, without the columns that the suite leaves empty.
func (r *Result) PlayerTable() Table {
	first := r.Players[0]
	columns := []struct {
		name  string
		shown bool
		cell  func(Player) string
	}{
		{"player", true, func(p Player) string { return p.Name }},
		{"solved", true, func(p Player) string { return fmt.Sprint(p.Solved) }},
		{"total", true, func(p Player) string { return fmt.Sprint(p.Total) }},
		{"share", true, func(p Player) string { return fmt.Sprintf("%.1f%%", 100*float64(p.Solved)/float64(p.Total)) }},
		{"gained", len(r.Players) > 1, func(p Player) string { return fmt.Sprint(p.Gained) }},
		{"lost", len(r.Players) > 1, func(p Player) string { return fmt.Sprint(p.Lost) }},
		{fmt.Sprint("points of ", first.MaxPoints), first.MaxPoints > 0,
			func(p Player) string { return fmt.Sprint(p.Points) }},
		{"rating", first.Rating95 > 0,
			func(p Player) string { return fmt.Sprintf("%.0f ± %.0f", p.Rating, p.Rating95) }},
		{"depth", true, func(p Player) string { return fmt.Sprintf("%.1f", p.Depth) }},
		{"nodes", true, func(p Player) string { return fmt.Sprint(p.Nodes) }},
		{"seconds", true, func(p Player) string { return fmt.Sprintf("%.1f", p.Seconds) }},
	}
	t := make(Table, 1+len(r.Players))
	for _, column := range columns {
		if column.shown {
			t[0] = append(t[0], column.name)
			for i, p := range r.Players {
				t[1+i] = append(t[1+i], column.cell(p))
			}
		}
	}
	return t
}

// GroupTables returns a table for each way in which the problems differ.
func (r *Result) GroupTables() (tables []Table) {
	names := []string{"rating", "class", "plies", "theme"}
	for i, groups := range [][]Group{r.Bands, r.Classes, r.Depths, r.Themes} {
		if len(groups) < 2 {
			continue
		}
		t := Table{r.heading(names[i], "total")}
		for _, g := range groups {
			row := []string{g.Name, fmt.Sprint(g.Total)}
			for player, solved := range g.Solved {
				row = append(row, fmt.Sprintf("%d %5.1f%%", solved, 100*g.Share(player)))
			}
			t = append(t, row)
		}
		tables = append(tables, t)
	}
	return tables
}

// DifferenceTable returns up to so many of the problems that divide the players,
// with what each that missed played.
func (r *Result) DifferenceTable(most int) Table {
	t := Table{append(r.heading("problem", "answer"), "position")}
	for _, d := range r.Differences[:min(most, len(r.Differences))] {
		row := []string{d.ID, d.Answer}
		if d.Rating > 0 {
			row[0] = fmt.Sprintf("%s (%d)", d.ID, d.Rating)
		}
		for player, played := range d.Played {
			if d.Solved[player] {
				played = "solved"
			}
			row = append(row, cmp.Or(played, "no move"))
		}
		t = append(t, append(row, d.Position))
	}
	return t
}

func (r *Result) heading(first ...string) []string {
	heading := slices.Clone(first)
	for _, p := range r.Players {
		heading = append(heading, p.Name)
	}
	return heading
}
