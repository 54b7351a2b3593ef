<?xml version="1.0" encoding="UTF-8"?>
<data>
  <datum>
    <transcription>a pub by the river</transcription>
    <uact>inform(type=pub,area="river, south")</uact>
    <turnnum>1</turnnum>
    <lastsys>hello()</lastsys>
    <asrhyps><hyp p="-2.5">A  CLUB  BY THE RIVER</hyp><hyp p="-0.25">A  PUB  BY THE RIVER </hyp></asrhyps>
    <rec>a-1.wav</rec>
  </datum>
  <datum><uact>request(addr)</uact><turnnum>2</turnnum><asrhyps><hyp p="0">WHERE IS IT</hyp></asrhyps></datum>
  <datum><transcription>hello</transcription><turnnum>1</turnnum><asrhyps/></datum>
</data>
