"""The second method, SHGRS (El-Said, Eldesoky and Arafat 2015): sentence graphs, typed links and relatedness."""
