package logistic_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"github.com/sentei/sentei/learn/logistic"
)

func ExampleFit() {
	// One row in ten is positive, but three in four of those with column 0.
	marked := []int{0}
	var data logistic.Data
	for _, row := range []logistic.Row{
		{Positive: true, Weight: 100}, {Weight: 900},
		{Columns: marked, Positive: true, Weight: 750}, {Columns: marked, Weight: 250},
	} {
		if err := data.Add(row); err != nil {
			log.Fatal(err)
		}
	}
	model, err := logistic.Fit(context.Background(), &data, logistic.Options{L2: 0.1})
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range []logistic.Row{{}, {Columns: marked}} {
		fmt.Printf("%.2f\n", 1/(1+math.Exp(-model.Logit(row))))
	}
	// Output:
	// 0.10
	// 0.75
}
