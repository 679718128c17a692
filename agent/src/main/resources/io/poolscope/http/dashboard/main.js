document.body.append("Poolscope");
