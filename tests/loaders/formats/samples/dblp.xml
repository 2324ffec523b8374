<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE dblp SYSTEM "dblp.dtd">
<dblp>
<article key="journals/jhs/N01"><author>In&eacute;s N&uacute;&ntilde;ez</author><author>Per van der Berg 0002</author>
<title>Tides in <i>shallow</i> harbours.</title><year>2001</year><journal>Journal of Harbour Studies</journal>
<ee>https://doi.org/10.5555/tides</ee></article>
<www key="homepages/1"><author>Ada Okafor</author><title>Home Page</title></www>
<inproceedings key="conf/jhs/O04"><author>Ada Okafor</author><title>Silt, salt and the slow harbour.</title><year>2004</year>
<booktitle>Journal of Harbour Studies</booktitle><cite>journals/jhs/N01</cite><cite>...</cite></inproceedings>
</dblp>
