package index

// A Published is a public set that Pull can fetch.
type Published struct {
	Name   string
	About  string
	URL    string
	Member string // the file to take from a zip archive that has several
	// Bytes and Checksum (MD5 or SHA-256) are the publisher's. Where it gives
	// none, the CRC-32 inside the archive is what finds damage.
	Bytes    int64
	Checksum string
}

// Catalog lists the public sets.
func Catalog() []Published {
	gensim := func(name, about string, bytes int64, md5 string) Published {
		url := "https://github.com/RaRe-Technologies/gensim-data/releases/download/" + name + "/" + name + ".gz"
		return Published{Name: name, About: about, URL: url, Bytes: bytes, Checksum: md5}
	}
	const stanford, fastText = "https://nlp.stanford.edu/data/wordvecs/", "https://dl.fbaipublicfiles.com/fasttext/"
	return []Published{
		gensim("word2vec-google-news-300", "GoogleNews, 3,000,000 words, 1.7 GB", 1743563840, "a5e5354d40acb95f9ec66d5977d140ef"),
		gensim("glove-wiki-gigaword-50", "GloVe, 400,000 words, 69 MB", 69182535, "c289bc5d7f2f02c6dc9f2f9b67641813"),
		gensim("glove-wiki-gigaword-100", "GloVe, 400,000 words, 134 MB", 134300434, "40ec481866001177b8cd4cb0df92924f"),
		gensim("glove-wiki-gigaword-300", "GloVe, 400,000 words, 394 MB", 394362229, "29e9329ac2241937d55b852e8284e89b"),
		gensim("fasttext-wiki-news-subwords-300", "fastText, 999,999 words, 1.0 GB", 1005007116, "de2bb3a20c46ce65c9c131e1ad9a77af"),
		gensim("conceptnet-numberbatch-17-06-300", "Numberbatch, of which English is kept, 1.2 GB", 1225497562, "fd642d457adcd0ea94da0cd21b150847"),
		{Name: "glove.6B.300d", About: "GloVe, 822 MB", URL: stanford + "glove.6B.zip", Member: "glove.6B.300d.txt"},
		{Name: "glove.42B.300d", About: "GloVe, 1.8 GB", URL: stanford + "glove.42B.300d.zip"},
		{Name: "glove.840B.300d", About: "GloVe, cased, 2.0 GB", URL: stanford + "glove.840B.300d.zip"},
		{Name: "glove.2024.wikigiga.50d", About: "GloVe, 290 MB", URL: stanford + "glove.2024.wikigiga.50d.zip"},
		{Name: "wiki-news-300d-1M", About: "fastText", URL: fastText + "vectors-english/wiki-news-300d-1M.vec.zip"},
		{Name: "crawl-300d-2M", About: "fastText", URL: fastText + "vectors-english/crawl-300d-2M.vec.zip"},
		{Name: "cc.en.300", About: "fastText", URL: fastText + "vectors-crawl/cc.en.300.vec.gz"},
		{
			Name: "numberbatch-en-19.08", About: "Numberbatch, English",
			URL: "https://conceptnet.s3.amazonaws.com/downloads/2019/numberbatch/numberbatch-en-19.08.txt.gz",
		},
	}
}
