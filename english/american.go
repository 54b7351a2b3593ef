package english

import (
	"strings"
	"sync"
)

// American respells a British word, or several joined by "_". It may also respell
// a word that is not British, so it is for matching and not for showing.
func American(key string) string {
	words := strings.Split(americanStems().Replace(key), "_")
	for i, word := range words {
		for _, ending := range [...]string{"ise", "ised", "ises", "iser", "isers", "ising", "isation", "isations", "yse", "ysed", "ysing"} {
			const shortestStem = 4 // spares "rise", "noise" and "Elise"
			if stem, found := strings.CutSuffix(word, ending); found && len(stem) >= shortestStem {
				words[i] = stem + strings.Replace(ending, "s", "z", 1)
			}
		}
	}
	return strings.Join(words, "_")
}

// americanStems replaces stems wherever they stand, which covers inflections and compounds.
var americanStems = sync.OnceValue(func() *strings.Replacer {
	pairs := strings.Fields(`
		aeroplane airplane  ageing aging  aluminium aluminum  anaem anem  anaesth anesth
		analogue analog  artefact artifact  catalogued cataloged  catalogue catalog
		centred centered  centring centering  chequ check  cosy cozy  defence defense
		diarrhoea diarrhea  draught draft  enquir inquir  enrolment enrollment  foetus fetus
		fulfilment fulfillment  grey gray  gynaec gynec  haemo hemo  instalment installment
		jewellery jewelry  judgement judgment  kerb curb  leukaem leukem  licence license
		manoeuvre maneuver  mould mold  moustache mustache  oestrog estrog  offence offense
		orthopaed orthoped  paediatr pediatr  plough plow  practis practic  pretence pretense
		programme program  pyjama pajama  sceptic skeptic  skilful skillful  specialit specialt
		sulphur sulfur  tyre tire  woollen woolen  yoghurt yogurt`)
	for stem := range strings.FieldsSeq(`arm behavi cand clam col demean endeav fav ferv flav harb hon
		hum lab neighb od parl rig rum sav savi splend tum val vap vig`) {
		pairs = append(pairs, stem+"our", stem+"or")
	}
	for stem := range strings.FieldsSeq("calib cent fib lit lust meag met sab somb spect theat") {
		pairs = append(pairs, stem+"re", stem+"er")
	}
	for stem := range strings.FieldsSeq("cancel channel counsel dial equal fuel jewel label level marvel model signal total travel") {
		for _, ending := range [...]string{"ed", "er", "ing", "or", "ous"} {
			pairs = append(pairs, stem+"l"+ending, stem+ending)
		}
	}
	return strings.NewReplacer(pairs...)
})
